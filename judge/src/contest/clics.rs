//! A board's objects in the CLICS Contest API, version 2026-01.

use super::board::{Board, Cell, Column, TeamRow};
use super::clock::{Phase, Schedule};
use super::roster::headings;
use super::store::Account;
use super::time::{MINUTE, Millis, elapsed, elapsed_exactly, iso};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const LONGEST_ID: usize = 36;

/// The name itself if CLICS allows that as an id, or else something near it that is its own.
pub fn id(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    if name.len() <= LONGEST_ID && regex!(r"^\w([\w.-]*[\w-])?$").is_match(name) {
        return name.to_owned();
    }
    let start = name
        .chars()
        .filter(|c| is_plain(*c))
        .skip_while(|c| !c.is_alphanumeric())
        .take(LONGEST_ID - 9);
    format!("{}_{}", String::from_iter(start), &blake3::hash(name.as_bytes()).to_hex()[..8])
}

pub fn contest_id(title: &str) -> String {
    id(&title.to_lowercase().replace(' ', "-"))
}

pub fn state(schedule: Schedule) -> Value {
    json!({
        "started": (schedule.phase != Phase::Before).then(|| iso(schedule.start)),
        "frozen": schedule.last_freeze().map(iso),
        "ended": schedule.end.filter(|_| schedule.phase == Phase::Ended).map(iso),
        "thawed": schedule.thawed.map(|(_, thawed)| iso(thawed)),
        "finalized": null,
        "end_of_updates": null,
    })
}

pub fn scoreboard(board: &Board, now: Millis, notes: Vec<String>) -> Value {
    let time = |time| {
        if board.is_icpc() { elapsed(time / MINUTE * MINUTE) } else { elapsed_exactly(time) }
    };
    let problem = |(cell, column): (&Cell, &Column)| {
        let Cell { judged, pending, best, reached, cost } = cell;
        let mut problem = json!({ "problem_id": id(column.task.id()), "num_judged": judged, "num_pending": pending });
        match board.is_icpc() {
            true => problem["solved"] = cost.is_some().into(),
            false => problem["score"] = best.points().into(),
        }
        reached.iter().for_each(|reached| problem["time"] = time(*reached).into());
        problem
    };
    let row = |row: &TeamRow| {
        let mut score = match board.is_icpc() {
            true => {
                json!({ "num_solved": row.solved(), "total_time": elapsed(row.penalty_minutes() * MINUTE), "time": null })
            }
            false => json!({ "score": row.total().points(), "time": null }),
        };
        row.reached().into_iter().for_each(|reached| score["time"] = time(reached).into());
        let problems = Value::from_iter(row.cells.iter().zip(&board.columns).map(problem));
        json!({ "rank": row.rank, "team_id": row.team.id.to_string(), "score": score, "problems": problems })
    };
    let (schedule, contest_time) = (board.schedule, elapsed_exactly(now - board.schedule.start));
    let mut scoreboard =
        json!({ "time": iso(now), "contest_time": contest_time, "state": state(schedule) });
    scoreboard["rows"] = board.rows.iter().map(row).collect();
    // Not part of CLICS, whose `state` cannot say that the rows see through the freeze.
    if !notes.is_empty() {
        scoreboard["notes"] = notes.into();
    }
    scoreboard
}

pub fn problem(ordinal: usize, Column { task, mark, .. }: &Column) -> Value {
    json!({ "id": id(task.id()), "label": mark.label, "name": task.title(), "ordinal": ordinal, "rgb": mark.colour })
}

/// A school is a team's organization, and each other column puts it in a group.
pub struct Teams {
    pub teams: Vec<Value>,
    pub organizations: Vec<Value>,
    pub groups: Vec<Value>,
}

impl Teams {
    pub fn of(mut accounts: Vec<&Account>) -> Teams {
        accounts.sort_by_key(|account| account.id);
        let is_school = |it: &String| {
            regex!("(?i)school|organi[sz]ation|universit|college|affiliation|institut").is_match(it)
        };
        let school = headings(accounts.iter().copied()).into_iter().find(is_school);
        let (mut organizations, mut groups) = (BTreeMap::new(), BTreeMap::new());
        let team = |account: &&Account| {
            let number = account.id.to_string();
            let mut team = json!({ "id": number, "label": number, "name": account.name });
            let mut own_groups = Vec::new();
            for (heading, value) in account.details.iter().filter(|(_, value)| !value.is_empty()) {
                if Some(heading) == school.as_ref() {
                    team["organization_id"] = id(value).into();
                    organizations.insert(id(value), json!({ "id": id(value), "name": value }));
                } else {
                    let id = id(&format!("{heading}-{value}"));
                    groups.insert(id.clone(), json!({ "id": id, "name": value, "type": heading }));
                    own_groups.push(id);
                }
            }
            if !own_groups.is_empty() {
                team["group_ids"] = own_groups.into();
            }
            team
        };
        let teams = accounts.iter().map(team).collect();
        Teams {
            teams,
            organizations: organizations.into_values().collect(),
            groups: groups.into_values().collect(),
        }
    }
}
