use std::sync::Mutex;

use crate::game::Game;
use crate::pb::{DecideRequest, Move, Place, r#move::Kind};
use crate::simulator::{Playouts, Simulator};

static SIMULATOR: Mutex<Option<Simulator>> = Mutex::new(None);

pub fn probe(game: &Game, request: &DecideRequest) -> std::io::Result<()> {
    if !game.rules.transformer {
        return Ok(());
    }
    let mut kept = SIMULATOR.lock().unwrap();
    let first = kept.is_none();
    let simulator = kept.get_or_insert_with(|| Simulator::new(&game.board, &game.rules).unwrap());
    let view = request.view.as_ref().unwrap();
    let place = Some(Kind::Place(Place { city: "x".into() }));
    let moves = [request.default_move.clone().unwrap(), Move { kind: place }];
    let dealt = simulator.deal(view, 7)?;
    let mut next = simulator.apply(dealt.game, &moves[..1], true)?;
    let again = simulator.options(dealt.game)?.request;
    simulator.release(&[dealt.game])?;
    let same = again.view == request.view
        && again.options == request.options
        && next.request.events.iter().all(|event| event.kind.is_some())
        && simulator.options(dealt.game).is_err();
    let playouts = Playouts {
        playouts: 1,
        seed: 7,
        suggest: true,
        ..Default::default()
    };
    let found = simulator.evaluate(view, &moves, &playouts)?;
    let fresh = simulator.deal(view, 7)?;
    simulator.apply(fresh.game, &[found[2].r#move.clone()], false)?;
    eprintln!(
        "probe {} {same} {} {} {} {}",
        request.decision_id,
        next.request.events.len(),
        found[0].mean_rank.unwrap(),
        found[0].mean_lead.unwrap(),
        found[1].illegal.as_ref().unwrap()
    );
    if first {
        while let Some(default) = next.request.default_move {
            next = simulator.apply(next.game, &[default], false)?;
        }
        eprintln!("ended {}", next.result.unwrap().at_round_limit);
        drop(Simulator::new(&game.board, &game.rules)?);
    }
    Ok(())
}
