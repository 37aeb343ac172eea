//! Keeps of someone else's HTML only text, formulas and pictures.

use super::{Pictures, Statement};
use crate::error::Result;
use crate::text::{excerpt, number};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::percent_decode;
use regex_lite::Captures;
use std::borrow::Cow;

/// The parser's time grows with the square of the nesting.
const MAX_TAGS: usize = 50_000;
const MAX_PICTURE_BYTES: usize = 64 << 20;
/// No id of a statement can pass for one of the page around it.
const ID_PREFIX: &str = "statement-";

#[rustfmt::skip]
const FORMULA_TAGS: [&str; 27] = [
    "math", "menclose", "merror", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom",
    "mprescripts", "mroot", "mrow", "ms", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd",
    "mtext", "mtr", "munder", "munderover",
];
#[rustfmt::skip]
const FORMULA_ATTRIBUTES: [&str; 20] = [
    "accent", "accentunder", "columnalign", "columnspan", "display", "displaystyle", "fence", "form", "largeop",
    "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel",
    "stretchy", "symmetric", "width",
];
#[rustfmt::skip]
const CLASSES: [&str; 7] =
    ["beside", "center", "footnotes", "footnote-definition", "footnote-definition-label", "smallcaps", "underline"];

pub struct Picture {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

pub fn clean(html: &str, pictures: Pictures) -> Result<Statement> {
    if html.matches('<').count() > 2 * MAX_TAGS {
        return refuse!("its statement has more than {} elements", number(MAX_TAGS));
    }
    let safe = sanitiser().clean(&without_styles(html)).to_string();
    let (mut omissions, mut room) = (Vec::new(), MAX_PICTURE_BYTES);
    // As an `<img>`, even an SVG can neither run nor load anything.
    let embed = |found: &Captures| {
        let address = BASE64_URL_SAFE_NO_PAD.decode(&found[1]).unwrap_or_default();
        let name = percent_decode(&address).decode_utf8_lossy();
        let fitting = pictures(&name).and_then(|picture| {
            room = room.checked_sub(picture.bytes.len()).ok_or("the pictures are over 64 MiB")?;
            Ok(picture)
        });
        match fitting {
            Ok(Picture { media_type, bytes }) => {
                format!(" src=\"data:{media_type};base64,{}\"", BASE64_STANDARD.encode(bytes))
            }
            Err(cause) => {
                omissions.push(format!("the picture `{}` is left out: {cause}", excerpt(&*name)));
                String::new()
            }
        }
    };
    // A line would otherwise break between a formula and its bracket or comma.
    let inline = regex!(r#"(?s)\(?<math(?: display="inline")?>.*?</math>[.,;:)]*"#);
    let safe = inline.replace_all(&safe, "<span class=\"formula\">$0</span>");
    let html = regex!(r#" src="picture:([\w-]*)""#).replace_all(&safe, embed).into_owned();
    Ok(Statement { html, pdf: None, omissions })
}

/// A page's policy allows no `style` attribute, so the two that matter become plain ones.
fn without_styles(html: &str) -> String {
    let width = |found: &Captures| {
        let pixels = [("cm", 37.8), ("mm", 3.78), ("in", 96.0), ("pt", 1.33), ("em", 16.0)];
        let scale = pixels.iter().find(|(unit, _)| *unit == &found[2]).map_or(1.0, |it| it.1);
        let sign = if &found[2] == "%" { "%" } else { "" };
        format!("width=\"{:.0}{sign}\"", found[1].parse().unwrap_or(0.0) * scale)
    };
    let html = regex!(r#"style="width: ?([\d.]+)(%|[a-z]+)[^"]*""#).replace_all(html, width);
    let html = regex!(r#"style="text-align: ?(\w+);?""#).replace_all(&html, "align=\"$1\"");
    // The page's title is the only first heading.
    regex!(r"(</?)h1\b").replace_all(&html, "${1}h2").into()
}

fn sanitiser() -> ammonia::Builder<'static> {
    let mut builder = ammonia::Builder::default();
    builder
        .add_tags(FORMULA_TAGS.into_iter().chain(["section"]))
        .add_clean_content_tags(["annotation", "annotation-xml"])
        .add_generic_attributes(["id", "align"])
        .id_prefix(Some(ID_PREFIX))
        .url_schemes(["http", "https", "mailto"].into())
        .attribute_filter(|tag, attribute, value| match (tag, attribute) {
            ("img", "src") => {
                Some(format!("picture:{}", BASE64_URL_SAFE_NO_PAD.encode(value)).into())
            }
            // So a pattern that finds a tag in the result has found a real one.
            _ if value.contains(['<', '>']) => None,
            (_, "href") if value.starts_with('#') => {
                Some(format!("#{ID_PREFIX}{}", &value[1..]).into())
            }
            (_, "href") if !regex!("^(https?|mailto):").is_match(value) => None,
            _ => Some(Cow::Borrowed(value)),
        });
    for tag in FORMULA_TAGS {
        builder.add_tag_attributes(tag, FORMULA_ATTRIBUTES);
    }
    for tag in ["div", "section", "span", "sup"] {
        builder.add_allowed_classes(tag, CLASSES);
    }
    builder
}
