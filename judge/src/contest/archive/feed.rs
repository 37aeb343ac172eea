//! The files of a CLICS contest package, and its event feed.

use super::Kept;
use crate::bundle::Bundle;
use crate::contest::board::{Board, Column, TeamRow};
use crate::contest::clics::{self, Teams};
use crate::contest::clock::Phase;
use crate::contest::folder::Snapshot;
use crate::contest::store::Judgement;
use crate::contest::time::{MINUTE, Millis, elapsed, elapsed_exactly, iso};
use crate::error::Result;
use crate::problem::{Plan, Verdict};
use crate::run::{Engine, Settings};
use serde_json::{Value, json};

const JUDGEMENT_TYPES: [(&str, &str); 7] = [
    ("AC", "Accepted"),
    ("WA", "Wrong Answer"),
    ("TLE", "Time Limit Exceeded"),
    ("RTE", "Run-Time Error"),
    ("MLE", "Memory Limit Exceeded"),
    ("OLE", "Output Limit Exceeded"),
    ("CE", "Compile Error"),
];

pub fn add(
    bundle: &mut Bundle,
    snapshot: &Snapshot,
    engine: &Engine,
    settings: &Settings,
    all: &[Kept],
) -> Result<()> {
    let Snapshot { board, now, .. } = snapshot;
    let Teams { teams, organizations, groups } =
        Teams::of(board.rows.iter().map(|row| &*row.team).collect());
    let judgement_type = |(id, name)| json!({ "id": id, "name": name, "solved": id == "AC", "penalty": !matches!(id, "AC" | "CE") });
    let languages = engine.languages().iter().map(|(id, it)| {
        json!({ "id": clics::id(id), "name": it.name, "entry_point_required": false, "extensions": it.extensions })
    });
    let judged = all.iter().filter_map(|it| Some(judgement(board, it, it.entry.judgement?)));
    let collections = [
        ("judgement-types", JUDGEMENT_TYPES.map(judgement_type).to_vec()),
        ("languages", languages.collect()),
        ("problems", problems(board, settings)?),
        ("groups", groups),
        ("organizations", organizations),
        ("teams", teams),
        ("submissions", all.iter().map(|it| submission(board, it)).collect()),
        ("judgements", judged.collect()),
        ("awards", awards(board)),
    ];
    let (contest, state) = (contest(snapshot), state(board, *now));
    let event = |kind: &str, id: &Value, data: &Value| {
        format!("{}\n", json!({ "type": kind, "id": id, "data": data }))
    };
    let mut feed = event("contest", &Value::Null, &contest);
    for (kind, objects) in collections {
        if kind == "submissions" {
            let running = json!({ "started": state["started"], "ended": null, "finalized": null, "end_of_updates": null });
            feed += &event("state", &Value::Null, &running);
        }
        feed.extend(objects.iter().map(|object| event(kind, &object["id"], object)));
        bundle.text(format!("{kind}.json"), format!("{:#}\n", Value::from(objects)));
    }
    bundle.text("event-feed.ndjson", feed + &event("state", &Value::Null, &state));
    let mut scoreboard = clics::scoreboard(board, *now, Vec::new());
    scoreboard["state"] = state.clone();
    let api = json!({ "version": "2026-01", "version_url": "https://ccs-specs.icpc.io/2026-01/contest_api" });
    for (name, object) in
        [("api", api), ("contest", contest), ("state", state), ("scoreboard", scoreboard)]
    {
        bundle.text(format!("{name}.json"), format!("{object:#}\n"));
    }
    for Kept { entry, files, .. } in all {
        let mut zip = Bundle::default();
        files.iter().for_each(|(name, bytes)| zip.data(name.clone(), bytes.clone()));
        bundle.data(format!("submissions/{}/files.zip", entry.id), zip.zipped()?);
    }
    Ok(())
}

fn contest(Snapshot { config, board, now, .. }: &Snapshot) -> Value {
    let schedule = board.schedule;
    let end = schedule.end.unwrap_or(schedule.start.max(*now));
    let freeze = schedule.last_freeze().or(schedule.freezes);
    let mut contest = json!({
        "id": clics::contest_id(&config.title),
        "name": config.title,
        "start_time": iso(schedule.start),
        "duration": elapsed_exactly(end - schedule.start),
        "scoreboard_freeze_duration": freeze.map(|freeze| elapsed_exactly((end - freeze).max(0))),
        "scoreboard_type": if board.is_icpc() { "pass-fail" } else { "score" },
    });
    if board.is_icpc() {
        contest["penalty_time"] = elapsed(board.penalty / MINUTE * MINUTE).into();
    }
    contest
}

/// The Resolver wants a contest that is finalised, and may still be frozen.
fn state(board: &Board, now: Millis) -> Value {
    let mut state = clics::state(board.schedule);
    if board.schedule.phase == Phase::Ended && board.rows.iter().all(|row| row.unjudged == 0) {
        state["finalized"] = iso(now).into();
        state["end_of_updates"] = board.schedule.is_final().then(|| iso(now + 1)).into();
    }
    state
}

fn problems(board: &Board, settings: &Settings) -> Result<Vec<Value>> {
    let problem = |(place, column): (usize, &Column)| {
        let mut problem = clics::problem(place, column);
        problem["test_data_count"] =
            column.task.tests(&Plan::default(), settings.seed)?.len().into();
        problem["time_limit"] =
            ((settings.limits(column.task).cpu_seconds * 1e3).round() / 1e3).into();
        if !board.is_icpc() {
            problem["max_score"] = column.most.points().into();
        }
        Ok(problem)
    };
    board.columns.iter().enumerate().map(problem).collect()
}

fn submission(board: &Board, Kept { entry, .. }: &Kept) -> Value {
    let href = format!("submissions/{}/files.zip", entry.id);
    json!({
        "id": entry.id.to_string(),
        "language_id": clics::id(&entry.language),
        "problem_id": clics::id(&entry.task),
        "team_id": entry.account.to_string(),
        "time": iso(entry.time),
        "contest_time": elapsed_exactly(entry.time - board.schedule.start),
        "entry_point": null,
        "files": [{ "href": href, "filename": "files.zip", "mime": "application/zip" }],
    })
}

fn judgement(board: &Board, Kept { entry, column, .. }: &Kept, judgement: Judgement) -> Value {
    let kind = match judgement.verdict {
        Verdict::Accepted if !board.is_icpc() || column.is_solved_by(judgement) => "AC",
        Verdict::TimeLimit | Verdict::Idle => "TLE",
        Verdict::RuntimeError => "RTE",
        Verdict::MemoryLimit => "MLE",
        Verdict::OutputLimit => "OLE",
        Verdict::CompileError => "CE",
        _ => "WA",
    };
    let mut object = json!({ "id": judgement.id.to_string(), "submission_id": entry.id.to_string(), "judgement_type_id": kind });
    for (moment, time) in [("start", entry.time), ("end", judgement.time)] {
        object[format!("{moment}_time")] = iso(time).into();
        object[format!("{moment}_contest_time")] =
            elapsed_exactly(time - board.schedule.start).into();
    }
    if !board.is_icpc() {
        object["score"] = column.points(judgement).points().max(0.0).into();
    }
    object
}

fn awards(board: &Board) -> Vec<Value> {
    let award = |id: String, citation: String, wins: &dyn Fn(&TeamRow) -> bool| {
        let teams = Vec::from_iter(
            board.rows.iter().filter(|row| wins(row)).map(|row| row.team.id.to_string()),
        );
        (!teams.is_empty())
            .then(|| json!({ "id": clics::id(&id), "citation": citation, "team_ids": teams }))
    };
    let winner = award("winner".into(), "Contest winner".into(), &|row| {
        row.rank == 1 && row.reached().is_some()
    });
    let firsts = board.first_solves().into_iter().zip(&board.columns).enumerate().filter_map(
        |(place, (first, column))| {
            let (id, citation) = (
                format!("first-to-solve-{}", column.task),
                format!("First to solve problem {}", column.mark.label),
            );
            award(id, citation, &|row| first.is_some() && row.cells[place].solved_at() == first)
        },
    );
    winner.into_iter().chain(firsts).collect()
}
