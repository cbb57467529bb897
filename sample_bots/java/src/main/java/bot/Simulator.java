package bot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonSerializer;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import powergrid.v1.*;

/**
 * A client of the arena's rules engine: see docs/simulator.md. Keep one in a static field, and call
 * {@code start} for each game. A refused call throws {@code IllegalArgumentException}.
 */
final class Simulator {
  /**
   * A simulated game, with its number. {@code position} is what the seat to move would be sent, and
   * {@code result} is null until the game is over.
   */
  record Position(int game, DecideRequest position, Result result) {}

  /**
   * The settings of an evaluation. One of {@code playouts} and {@code timeMs} may be 0, for no
   * limit. The policy is "sensible" or "random", and {@code suggest} adds its move as a candidate.
   */
  record Playouts(int playouts, int timeMs, int seed, String policy, boolean suggest) {}

  /**
   * How a move did for the seat that makes it. The lead is in cities powered, over the best rival.
   * The means are null if it had no playout, and {@code illegal} is null if it is allowed.
   */
  record Candidate(
      Move move, int playouts, double wins, Double meanRank, Double meanLead, String illegal) {}

  private record Evaluation(List<Candidate> candidates) {}

  private static final Gson JSON =
      new GsonBuilder()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .registerTypeHierarchyAdapter(
              Message.class, (JsonSerializer<Message>) (message, type, context) -> write(message))
          .registerTypeAdapter(DecideRequest.class, reader(DecideRequest.getDefaultInstance()))
          .registerTypeAdapter(Move.class, reader(Move.getDefaultInstance()))
          .registerTypeAdapter(Result.class, reader(Result.getDefaultInstance()))
          .create();

  private final Writer requests;
  private final BufferedReader replies;

  /** Launches the engine, whose process ends when the bot's does. */
  Simulator() {
    var command = new ProcessBuilder("arena-simulator");
    try {
      Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      requests = process.outputWriter(UTF_8);
      replies = process.inputReader(UTF_8);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Sets the board and the rules, and releases all games. */
  void start(Board board, Rules rules) {
    call("start", Map.of("board", board, "rules", rules), JsonObject.class);
  }

  /** Makes a game that looks like the view, with the hidden cards dealt from the seed. */
  Position deal(View view, int seed) {
    return call("deal", Map.of("view", view, "seed", seed), Position.class);
  }

  /** A game's position, with what is legal in it. */
  Position options(int game) {
    return call("options", Map.of("game", game), Position.class);
  }

  /** Plays moves in a game, or in a new copy of it. If one is illegal, none is played. */
  Position apply(int game, List<Move> moves, boolean copy) {
    return call("apply", Map.of("game", game, "moves", moves, "copy", copy), Position.class);
  }

  /** Frees games that are no longer needed. */
  void release(List<Integer> games) {
    call("release", Map.of("games", games), JsonObject.class);
  }

  /** Plays each move and then the rest of the game, on the same deals of the hidden cards. */
  List<Candidate> evaluate(View view, List<Move> moves, Playouts playouts) {
    JsonObject request = JSON.toJsonTree(playouts).getAsJsonObject();
    request.add("view", write(view));
    request.add("moves", JSON.toJsonTree(moves));
    return call("evaluate", request, Evaluation.class).candidates();
  }

  private <T> T call(String kind, Object request, Class<T> type) {
    String line;
    try {
      requests.write(JSON.toJson(Map.of(kind, request)) + "\n");
      requests.flush();
      line = replies.readLine();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
    if (line == null) {
      throw new IllegalStateException("The simulator did not reply");
    }
    JsonObject reply = JsonParser.parseString(line).getAsJsonObject();
    if (reply.has("error")) {
      throw new IllegalArgumentException(reply.get("error").getAsString());
    }
    return JSON.fromJson(reply, type);
  }

  private static JsonElement write(Message message) {
    try {
      return JsonParser.parseString(JsonFormat.printer().print(message));
    } catch (InvalidProtocolBufferException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static JsonDeserializer<Message> reader(Message empty) {
    return (json, type, context) -> {
      Message.Builder builder = empty.newBuilderForType();
      try {
        JsonFormat.parser().ignoringUnknownFields().merge(json.toString(), builder);
      } catch (InvalidProtocolBufferException error) {
        throw new JsonParseException(error);
      }
      return builder.build();
    };
  }
}
