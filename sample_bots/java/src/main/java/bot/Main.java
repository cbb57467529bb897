package bot;

import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollIoHandler;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.unix.DomainSocketAddress;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.function.Supplier;
import powergrid.v1.*;

/** Serves the strategy to the referee over gRPC. */
public final class Main extends BotServiceGrpc.BotServiceImplBase {
  private Strategy strategy;

  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    String address = System.getenv("ARENA_ADDRESS");
    if (address == null) {
      System.err.println(
          "ARENA_ADDRESS is not set. To have the referee run this: arena play . greedy");
      System.exit(1);
    }
    // Netty would otherwise look for a network card, and warn that the sandbox has none.
    System.setProperty("io.grpc.netty.shaded.io.netty.machineId", "00:00:00:00:00:01");
    // Flight Recorder events would add a third to the start-up time.
    System.setProperty("io.grpc.netty.shaded.io.netty.jfr.enabled", "false");
    // One thread does everything, as the referee makes one call at a time.
    var thread = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());
    NettyServerBuilder.forAddress(new DomainSocketAddress(address.replaceFirst("^unix:", "")))
        .channelType(EpollServerDomainSocketChannel.class)
        .withChildOption(ChannelOption.SO_KEEPALIVE, null) // only TCP has it
        .bossEventLoopGroup(thread)
        .workerEventLoopGroup(thread)
        .directExecutor()
        .addService(new Main())
        .build()
        .start()
        .awaitTermination();
  }

  @Override
  public void start(StartRequest request, StreamObserver<StartResponse> reply) {
    answer(
        reply,
        () -> {
          strategy = new Strategy(new Game(request.getBoard(), request.getRules()));
          return StartResponse.getDefaultInstance();
        });
  }

  @Override
  public void decide(DecideRequest request, StreamObserver<DecideResponse> reply) {
    answer(
        reply,
        () ->
            DecideResponse.newBuilder()
                .setGameId(request.getGameId())
                .setDecisionId(request.getDecisionId())
                .setMove(strategy.decide(request))
                .build());
  }

  @Override
  public void end(EndRequest request, StreamObserver<EndResponse> reply) {
    // Start begins afresh, so a league may keep this process for another game.
    answer(reply, () -> EndResponse.newBuilder().setReusable(true).build());
  }

  /** Sends the response, or prints the stack trace of whatever prevented it. */
  private static <T> void answer(StreamObserver<T> reply, Supplier<T> response) {
    try {
      reply.onNext(response.get());
      reply.onCompleted();
    } catch (RuntimeException | Error error) {
      error.printStackTrace();
      reply.onError(Status.INTERNAL.withDescription(error.toString()).asException());
    }
  }
}
