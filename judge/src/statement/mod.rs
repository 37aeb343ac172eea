//! A task's statement as HTML that runs nothing and loads nothing.

mod clean;
mod markdown;

pub use clean::Picture;

use crate::error::Result;

pub const STYLE: &str = asset!("pages/statement.css");

#[derive(Default)]
pub struct Statement {
    /// Without the title. Pictures are in it.
    pub html: String,
    pub pdf: Option<Vec<u8>>,
    /// What could not be shown, each as a clause for the problem's owner.
    pub omissions: Vec<String>,
}

/// Gives the picture of that name, or why there is none.
pub type Pictures<'a> = &'a dyn Fn(&str) -> Result<Picture, String>;

impl Statement {
    pub fn from_markdown(text: &str, pictures: Pictures) -> Result<Statement> {
        let (html, omissions) = markdown::to_html(text)?;
        let mut statement = Statement::from_html(&html, pictures)?;
        statement.omissions.extend(omissions);
        Ok(statement)
    }

    pub fn from_html(html: &str, pictures: Pictures) -> Result<Statement> {
        clean::clean(html, pictures)
    }
}
