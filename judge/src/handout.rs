//! All that a student needs to solve a task on a machine without the judge.

use crate::bundle::Bundle;
use crate::catalog::Task;
use crate::error::Result;
use crate::problem::Limits;
use crate::report::html;
use crate::run::{Engine, Settings};
use crate::statement::{self, Statement};
use askama::Template;
use std::sync::Arc;

pub const PDF: &str = "statement.pdf";

/// A statement with the limits and the points that are in force.
#[derive(Template)]
#[template(path = "handout/task.html", config = ".config/askama.toml")]
pub struct TaskView {
    pub task: Task,
    pub statement: Arc<Statement>,
    /// Where the ready PDF is, if there is one.
    pdf: String,
    limits: Limits,
    points: Vec<(&'static str, f64)>,
}

#[derive(Template)]
#[template(path = "handout/page.html", config = ".config/askama.toml")]
struct Page<'a> {
    view: &'a TaskView,
    starters: &'a [String],
}

impl TaskView {
    /// `folder` is the address that the PDF lies under.
    pub fn new(task: Task, engine: &Engine, settings: &Settings, folder: &str) -> Result<TaskView> {
        let mut points = settings.points(task);
        points.retain(|(_, most)| most.is_normal());
        let (statement, limits) = (task.statement(&engine.builder)?, settings.limits(task));
        Ok(TaskView { task, statement, pdf: format!("{folder}{PDF}"), limits, points })
    }
}

/// Also gives what its statement lacks.
pub fn handout(
    task: Task,
    engine: &Engine,
    settings: &Settings,
) -> Result<(Bundle<'static>, Vec<String>)> {
    let view = TaskView::new(task, engine, settings, "")?;
    let mut bundle = task.handout(view.limits)?;
    let mut starters = Vec::new();
    // A `.pypy` file is Python that only the judge knows by that name.
    let languages = engine.languages().iter().filter(|(id, _)| *id != "pypy");
    for starter in languages.filter_map(|(id, _)| task.starter(id)) {
        bundle.text(format!("starters/{}", starter.file_name), starter.source);
        starters.push(starter.file_name);
    }
    let body = Page { view: &view, starters: &starters }.to_string();
    bundle.text("statement.html", html::page(task.title(), &body, statement::STYLE, ""));
    view.statement.pdf.iter().for_each(|pdf| bundle.data(PDF.into(), pdf.clone()));
    Ok((bundle, view.statement.omissions.clone()))
}
