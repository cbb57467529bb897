//! A client of the arena's rules engine: see docs/simulator.md.

use std::io::{BufRead, BufReader, Error, Result, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use crate::pb::{self, Board, DecideRequest, Move, Phase, Rules, View};

/// A simulated game at a decision, or at its end.
#[derive(Debug, Deserialize)]
pub struct Position {
    /// The number by which the simulator knows the game.
    pub game: u64,
    /// What the seat to move would be sent. It has no options once the game is over.
    #[serde(rename = "position")]
    pub request: DecideRequest,
    pub result: Option<pb::Result>,
}

/// The settings of an evaluation. Set `playouts`, `time_ms` or both.
#[derive(Default, Serialize)]
pub struct Playouts {
    pub playouts: i32,
    pub time_ms: i32,
    pub seed: u32,
    /// "sensible", which is the default, or "random".
    pub policy: &'static str,
    /// Adds the policy's own move as the last candidate.
    pub suggest: bool,
}

/// How a move did for the seat that makes it. There are no means if it had no playout.
#[derive(Debug, Deserialize)]
pub struct Candidate {
    pub r#move: Move,
    pub playouts: u32,
    pub wins: f64,
    pub mean_rank: Option<f64>,
    /// The cities powered at the end, less those of the best rival.
    pub mean_lead: Option<f64>,
    /// Why the move is not allowed, if it is not.
    pub illegal: Option<String>,
}

/// The engine's process, which ends when this is dropped.
pub struct Simulator {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Simulator {
    /// Launches the engine, and calls `start`.
    pub fn new(board: &Board, rules: &Rules) -> Result<Self> {
        let mut child = Command::new("arena-simulator")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| Error::other(format!("arena-simulator did not start: {error}")))?;
        let replies = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let mut simulator = Self { child, replies };
        simulator.start(board, rules)?;
        Ok(simulator)
    }

    /// Sets the board and the rules, and releases all games.
    pub fn start(&mut self, board: &Board, rules: &Rules) -> Result<()> {
        self.call::<IgnoredAny>(json!({"start": {"board": board, "rules": rules}}))?;
        Ok(())
    }

    /// Makes a game that looks like `view`, with the hidden cards dealt from `seed`.
    pub fn deal(&mut self, view: &View, seed: u32) -> Result<Position> {
        self.call(json!({"deal": {"view": view, "seed": seed}}))
    }

    /// A game's position, with what is legal in it.
    pub fn options(&mut self, game: u64) -> Result<Position> {
        self.call(json!({"options": {"game": game}}))
    }

    /// Plays moves in a game, or in a new copy of it. If one is illegal, none is played.
    pub fn apply(&mut self, game: u64, moves: &[Move], copy: bool) -> Result<Position> {
        self.call(json!({"apply": {"game": game, "moves": moves, "copy": copy}}))
    }

    /// Frees games that are no longer needed.
    pub fn release(&mut self, games: &[u64]) -> Result<()> {
        self.call::<IgnoredAny>(json!({"release": {"games": games}}))?;
        Ok(())
    }

    /// Plays each move and then the rest of the game, on the same deals of the hidden cards.
    pub fn evaluate(
        &mut self,
        view: &View,
        moves: &[Move],
        playouts: &Playouts,
    ) -> Result<Vec<Candidate>> {
        let mut request = json!(playouts);
        request["view"] = json!(view);
        request["moves"] = json!(moves);
        let mut reply: Value = self.call(json!({"evaluate": request}))?;
        Ok(serde_json::from_value(reply["candidates"].take())?)
    }

    fn call<Reply: DeserializeOwned>(&mut self, request: Value) -> Result<Reply> {
        let requests = self.child.stdin.as_mut().expect("stdin is piped");
        requests.write_all(format!("{request}\n").as_bytes())?;
        let mut line = String::new();
        if self.replies.read_line(&mut line)? == 0 {
            return Err(Error::other("the simulator did not reply"));
        }
        let reply: Value = serde_json::from_str(&line)?;
        match reply["error"].as_str() {
            Some(cause) => Err(Error::other(cause)),
            None => Ok(serde_json::from_value(reply)?),
        }
    }
}

impl Drop for Simulator {
    fn drop(&mut self) {
        // This closes the engine's stdin, at which it exits.
        let _ = self.child.wait();
    }
}

/// Reads a phase, which is a name in JSON and a number in the messages. build.rs refers to it.
pub fn phase<'de, D: Deserializer<'de>>(json: D) -> std::result::Result<i32, D::Error> {
    let name = String::deserialize(json)?;
    Ok(Phase::from_str_name(&name).unwrap_or_default().into())
}
