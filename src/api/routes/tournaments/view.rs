//! A tournament as JSON and as text.

use std::collections::BTreeMap;

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::api::format::Format;
use crate::api::reply;
use crate::api::routes::parts::OpeningKind;
use crate::api::view::{BoardView, ClockView, TallyView, Time};
use crate::api::words;
use crate::game::Strength;
use crate::game::Word;
use crate::model;
use crate::service::Saved;

/// A tournament without its standings.
#[derive(Serialize, ToSchema)]
pub struct TournamentSummary<'a> {
    /// It is the invitation: any account that has it can enter.
    pub id: Uuid,
    /// Rises by one with each saved change.
    version: u64,
    pub name: &'a str,
    #[schema(value_type = words::TournamentStatus)]
    pub status: &'a str,
    /// From 1, and 0 before the start.
    round: usize,
    rounds: usize,
    /// With those who have withdrawn since the start.
    pub player_count: usize,
    /// Null if it is the admin's, and once that account has been removed.
    #[schema(required)]
    owner: Option<Uuid>,
    #[schema(value_type = words::TournamentFormat)]
    pub format: &'a str,
    games_per_pair: usize,
    #[schema(required, value_type = Option<String>, format = DateTime)]
    starts_at: Option<Time>,
    pause_seconds: u32,
    /// During a pause between rounds, when it ends.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    next_round_at: Option<Time>,
    #[serde(flatten)]
    #[schema(inline)]
    board: BoardView,
    #[serde(flatten)]
    #[schema(inline)]
    clock: ClockView,
    rated: bool,
    #[schema(required)]
    opening: Option<&'a str>,
    #[schema(value_type = words::Access)]
    access: &'a str,
    /// As it was given. Its games have it too.
    metadata: &'a BTreeMap<String, String>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
}

#[derive(Serialize, ToSchema)]
pub struct Tournament<'a> {
    #[serde(flatten)]
    #[schema(inline)]
    summary: TournamentSummary<'a>,
    /// By points, then in a Swiss by Buchholz, then by Sonneborn–Berger.
    standings: Vec<Standing<'a>>,
    /// Games that its owner has scored otherwise.
    corrections: Vec<Correction<'a>>,
}

#[derive(Serialize, ToSchema)]
pub struct Standing<'a> {
    /// Shared by those whom nothing separates.
    pub rank: usize,
    /// Null for the computer, and once it has been removed.
    #[schema(required)]
    pub account: Option<Uuid>,
    pub name: &'a str,
    #[schema(required, value_type = Option<words::Level>)]
    computer: Option<&'a str>,
    #[schema(required, minimum = 1, maximum = 10)]
    strength: Option<u8>,
    /// 1 for a win, ½ for a draw, and a round's full points for a bye.
    pub points: f64,
    #[serde(flatten)]
    #[schema(inline)]
    pub tally: TallyView,
    /// Games lost by a missed first move, or by having withdrawn.
    pub forfeits: u32,
    pub byes: u32,
    /// The sum of its opponents' points.
    pub buchholz: f64,
    /// The sum, over its games, of its score times the opponent's points.
    pub sonneborn_berger: f64,
    pub withdrawn: bool,
}

#[derive(Serialize, ToSchema)]
struct Correction<'a> {
    game: Uuid,
    #[schema(value_type = words::Ruling)]
    result: &'a str,
}

pub fn show_saved(saved: &Saved, format: Format) -> Response {
    reply::repeated(saved.replayed, show(&saved.tournament, format))
}

pub fn show(tournament: &model::Tournament, format: Format) -> Response {
    let corrections =
        tournament.corrections.iter().map(|made| Correction { game: made.game, result: made.ruling.word() });
    let view = Tournament {
        summary: summary(tournament),
        standings: standings(tournament),
        corrections: corrections.collect(),
    };
    reply::negotiated(format, view, Tournament::to_text)
}

pub fn summary(tournament: &model::Tournament) -> TournamentSummary<'_> {
    let model::Tournament { conditions, programme, .. } = *tournament;
    TournamentSummary {
        id: tournament.id,
        version: tournament.version,
        name: tournament.name.as_str(),
        status: tournament.phase().word(),
        round: tournament.round,
        rounds: tournament.rounds(),
        player_count: tournament.entrants.len(),
        owner: tournament.owner,
        format: programme.format.word(),
        games_per_pair: programme.games_per_pair,
        starts_at: programme.starts_at.map(Time),
        pause_seconds: programme.pause_seconds,
        next_round_at: tournament.next_round_at.map(Time),
        board: conditions.rules.into(),
        clock: conditions.clock.into(),
        rated: conditions.rated,
        opening: OpeningKind::shown(conditions),
        access: tournament.access.word(),
        metadata: tournament.metadata.entries(),
        created_at: Time(tournament.created_at),
    }
}

pub fn standings(tournament: &model::Tournament) -> Vec<Standing<'_>> {
    let lines = tournament.standings().into_iter().map(|line| Standing {
        rank: line.rank,
        account: line.entrant.account,
        name: line.entrant.name.as_str(),
        computer: line.entrant.computer.map(|strength| strength.level().word()),
        strength: line.entrant.computer.map(Strength::number),
        points: f64::from(line.half_points) / 2.0,
        tally: line.tally.into(),
        forfeits: line.entrant.history.forfeits,
        byes: line.entrant.history.byes,
        buchholz: f64::from(line.buchholz) / 2.0,
        sonneborn_berger: f64::from(line.sonneborn_berger) / 4.0,
        withdrawn: line.entrant.has_withdrawn,
    });
    lines.collect()
}

impl Tournament<'_> {
    /// Names come last, so that the columns line up whatever their width or direction.
    fn to_text(&self) -> String {
        let TournamentSummary { id, name, status, round, rounds, .. } = &self.summary;
        let heading = TallyView::HEADING;
        let head = format!(
            "id: {id}\nname: {name}\nstatus: {status}, round {round} of {rounds}\nrank points {heading}  name\n"
        );
        let line = |Standing { rank, name, points, tally, withdrawn, .. }: &Standing| {
            format!(
                "{rank:>4} {points:>6.1} {}  {name}{}\n",
                tally.columns(),
                if *withdrawn { " (withdrawn)" } else { "" }
            )
        };
        let corrections =
            self.corrections.iter().map(|Correction { game, result }| format!("correction: {game} {result}\n"));
        head + &String::from_iter(self.standings.iter().map(line).chain(corrections))
    }
}
