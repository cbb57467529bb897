//! Serves the strategy to the referee over gRPC.

mod fuel;
mod game;
mod strategy;

/// The messages of bot.proto.
#[allow(clippy::all, dead_code)]
mod pb {
    tonic::include_proto!("powergrid.v1");
}

use std::backtrace::Backtrace;
use std::panic::PanicHookInfo;
use std::sync::Mutex;

use tokio::net::UnixListener;
use tonic::codegen::tokio_stream::wrappers::UnixListenerStream;
use tonic::transport::Server;
use tonic::{Request, Response, Status};

use game::Game;
use pb::bot_service_server::{BotService, BotServiceServer};
use pb::{DecideRequest, DecideResponse, EndRequest, EndResponse, StartRequest, StartResponse};
use strategy::Strategy;

type Reply<T> = Result<Response<T>, Status>;

#[derive(Default)]
struct Bot {
    strategy: Mutex<Option<Strategy>>,
}

#[tonic::async_trait]
impl BotService for Bot {
    async fn start(&self, request: Request<StartRequest>) -> Reply<StartResponse> {
        let game = Game::new(request.into_inner());
        *self.strategy.lock().unwrap() = Some(Strategy::new(game));
        Ok(Response::new(StartResponse {}))
    }

    async fn decide(&self, request: Request<DecideRequest>) -> Reply<DecideResponse> {
        let request = request.into_inner();
        let mut strategy = self.strategy.lock().unwrap();
        let strategy = strategy.as_mut().expect("Start comes before Decide");
        let chosen = strategy.decide(&request);
        let chosen = chosen.map(|kind| pb::Move { kind: Some(kind) });
        Ok(Response::new(DecideResponse {
            game_id: request.game_id,
            decision_id: request.decision_id,
            r#move: chosen.or(request.default_move),
            ..Default::default()
        }))
    }

    async fn end(&self, _: Request<EndRequest>) -> Reply<EndResponse> {
        // Start begins afresh, so a league may keep this process for another game.
        Ok(Response::new(EndResponse { reusable: true }))
    }
}

/// Prints the bot's own part of a stack trace. A fault's report has no room for all of it.
fn report(panic: &PanicHookInfo) {
    eprintln!("{panic}");
    let trace = Backtrace::force_capture().to_string();
    let places = trace
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("at "));
    let own = places.filter(|place| !place.contains("/library/") && !place.contains("/registry/"));
    // The first place is this function.
    for place in own.skip(1).take(10) {
        eprintln!("    {place}");
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::panic::set_hook(Box::new(report));
    let Ok(address) = std::env::var("ARENA_ADDRESS") else {
        eprintln!("ARENA_ADDRESS is not set. To have the referee run this: arena play . greedy");
        std::process::exit(1);
    };
    let listener = UnixListener::bind(address.trim_start_matches("unix:"))?;
    let service = BotServiceServer::new(Bot::default());
    Server::builder()
        .serve_with_incoming(service, UnixListenerStream::new(listener))
        .await?;
    Ok(())
}
