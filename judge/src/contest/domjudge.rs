//! A contest's set-up as DOMjudge's `import-contest` reads it.

use super::clics::{self, Teams};
use super::folder::{ContestFolder, Snapshot};
use super::store::Standing;
use super::time::{self, HOUR, MINUTE};
use super::token;
use crate::bundle::{Bundle, Runtime, yaml_line};
use crate::error::Result;
use crate::handout::TaskView;
use crate::problem::Progress;
use crate::report::html;
use crate::statement;
use serde_json::{Value, json};

const USUAL_LENGTH: time::Millis = 5 * HOUR;

impl ContestFolder {
    /// Also gives what will differ there.
    pub fn for_domjudge<'a>(
        &self,
        runtime: &'a Runtime,
        progress: &dyn Progress,
    ) -> Result<(Bundle<'a>, Vec<String>)> {
        let snapshot = &self.snapshot()?;
        let (engine, settings) = self.engine(snapshot, progress)?;
        let (mut bundle, mut notes, mut problems) = (Bundle::default(), Vec::new(), String::new());
        for column in &snapshot.board.columns {
            let (task, id, limits) =
                (column.task, clics::id(column.task.id()), settings.limits(column.task));
            let mut package = task.for_domjudge(limits, settings.seed, runtime)?;
            if task.path().is_some() {
                let view = TaskView::new(task, &engine, &settings, "")?;
                let page =
                    html::page(task.title(), &format!("<main>{view}</main>"), statement::STYLE, "");
                match view.statement.pdf.clone() {
                    Some(pdf) => package.data("problem_statement/problem.pdf".into(), pdf),
                    None => package.text("problem_statement/problem.html", page),
                }
            }
            bundle.nest(&id, package);
            notes.extend((!task.is_pass_fail()).then(|| {
                format!("{task} has points here. There it is solved by passing every test.")
            }));
            let mut problem = clics::problem(0, column);
            problem["time_limit"] = limits.cpu_seconds.into();
            problems += &list_item(&problem, &["id", "label", "name", "rgb", "time_limit"]);
        }
        bundle.text("problems.yaml", problems);
        bundle.text("contest.yaml", contest(snapshot, &mut notes));
        add_teams(snapshot, &mut bundle)?;
        Ok((bundle, notes))
    }
}

fn contest(Snapshot { config, board, now, .. }: &Snapshot, notes: &mut Vec<String>) -> String {
    let start = config.start.filter(|start| start > now).unwrap_or_else(|| {
        notes.push("No start lies ahead, so contest.yaml has one a week from now: set it.".into());
        (now / HOUR + 7 * 24) * HOUR
    });
    notes.extend(
        config.length.is_none().then(|| "It has no length, so contest.yaml has five hours.".into()),
    );
    let lines = [
        yaml_line("id", clics::contest_id(&config.title)),
        yaml_line("name", &config.title),
        yaml_line("start_time", time::iso(start).replace(".000Z", "+00:00")),
        yaml_line("duration", time::elapsed(config.length.unwrap_or(USUAL_LENGTH))),
        yaml_line("scoreboard_type", "pass-fail"),
        yaml_line("penalty_time", board.penalty / MINUTE),
    ];
    let freeze = config.freeze.map(|it| yaml_line("scoreboard_freeze_duration", time::elapsed(it)));
    lines.into_iter().chain(freeze).collect()
}

/// Tokens are stored only as hashes, so each account gets a new password.
fn add_teams(Snapshot { store, .. }: &Snapshot, bundle: &mut Bundle) -> Result<()> {
    let mut all = store.teams()?;
    all.retain(|team| team.standing != Standing::Disqualified);
    let Teams { mut teams, organizations, .. } = Teams::of(all.iter().collect());
    let account = |name: &str, user: &str, kind: &str, team: Value| {
        let account = json!({ "id": user, "username": user, "password": token::random()?, "type": kind, "name": name, "team_id": team });
        Ok::<_, crate::error::Error>(list_item(
            &account,
            &["id", "username", "password", "type", "name", "team_id"],
        ))
    };
    let mut accounts = account("Jury", "jury", "judge", Value::Null)?;
    for (team, own) in teams.iter_mut().zip(&all) {
        // A bare number could be the id of a team that DOMjudge has already.
        team["id"] = format!("team{}", own.id).into();
        team["group_ids"] =
            json!([if own.standing == Standing::Hidden { "hidden" } else { "participants" }]);
        accounts += &account(&own.name, &format!("team{}", own.id), "team", team["id"].clone())?;
    }
    let groups = json!([{ "id": "participants", "name": "Participants" }, { "id": "hidden", "name": "Hidden", "hidden": true }]);
    for (name, list) in
        [("groups", groups), ("organizations", organizations.into()), ("teams", teams.into())]
    {
        bundle.text(format!("{name}.json"), format!("{list:#}\n"));
    }
    bundle.text("accounts.yaml", accounts);
    Ok(())
}

fn list_item(object: &Value, keys: &[&str]) -> String {
    let lines =
        keys.iter().filter(|key| !object[**key].is_null()).map(|key| yaml_line(key, &object[*key]));
    format!("- {}", Vec::from_iter(lines).join("  "))
}
