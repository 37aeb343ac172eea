//! The JSON API, apart from the scoreboard.

use super::access::Member;
use super::listed::Listed;
use super::reply::Reply;
use super::{app::App, submission, upload};
use crate::contest::queue::QueueStatus;
use crate::contest::store::{Filter, Judgement};
use crate::contest::time;
use crate::problem::Outcome;
use axum::Json;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde_json::{Value, json};

pub async fn submit(
    app: App,
    Member(account): Member,
    body: upload::Body,
) -> Reply<impl IntoResponse> {
    let id = upload::receive(app, account, body).await?;
    let location = [(header::LOCATION, format!("/api/submissions/{id}"))];
    Ok((StatusCode::ACCEPTED, location, Json(json!({ "id": id }))))
}

pub async fn list(app: App, Member(account): Member) -> Reply<Json<Vec<Value>>> {
    let filter =
        Filter { account: (!account.is_jury()).then_some(account.id), ..Filter::default() };
    app.blocking(move |contest| {
        let state = contest.lock();
        let listed = Listed::all(state.store.entries(filter, None)?, &state);
        drop(state);
        Ok(Json(listed.iter().map(summary).collect()))
    })
    .await
}

pub async fn one(app: App, Member(account): Member, Path(id): Path<String>) -> Reply<Json<Value>> {
    app.locked(move |contest, state| {
        let listed = Listed::new(submission::find(state, &account, &id)?, state);
        let mut answer = summary(&listed);
        if let (QueueStatus::Done, Some(judgement)) = (listed.status, &listed.entry.judgement) {
            let (rules, judged) = (contest.rules(state.schedule()), state.store.judged(judgement)?);
            let disclosed = rules.disclose(&account, listed.entry.kind, judged);
            answer["result"] = without_tests(&disclosed.outcome);
            answer["public_result"] = disclosed.public.as_ref().map(without_tests).into();
            answer["withheld"] = disclosed.withheld.into();
        }
        if account.is_jury() {
            let result = |it: &Judgement| json!({ "verdict": it.verdict, "score": it.score.points(), "time": time::iso(it.time) });
            answer["judgements"] = state.store.judgements(listed.entry.id)?.iter().map(result).collect();
        }
        Ok(Json(answer))
    })
    .await
}

/// The pages list no tests either, and the best measure of each tells of its input.
fn without_tests(outcome: &Outcome) -> Value {
    let Value::Object(mut result) = json!(outcome) else { unreachable!() };
    result.retain(|field, _| !["tests", "games"].contains(&field.as_str()));
    result.into()
}

fn summary(listed @ Listed { entry, status, .. }: &Listed) -> Value {
    let judgement = entry.judgement.filter(|_| *status == QueueStatus::Done);
    json!({
        "id": entry.id,
        "team_id": entry.account.to_string(),
        "task": entry.task,
        "file": entry.name,
        "language": entry.language,
        "time": time::iso(entry.time),
        "status": status,
        "verdict": judgement.map(|judgement| judgement.verdict),
        "score": judgement.and(listed.score()).map(|score| score.points()),
        "kind": entry.kind,
        "set_aside": entry.set_aside,
    })
}
