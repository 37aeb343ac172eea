//! Works out the highest score of each group, and refuses points that cannot be right.

use super::{Aggregation, Group, Item, Metadata, Rule, Version};
use crate::error::Result;
use crate::text::excerpt;

const FULL_MARKS: f64 = 100.0;

pub fn set_maxima(root: &mut Group, metadata: &Metadata, has_validator: bool) -> Result<()> {
    if !metadata.is_scoring {
        of_pass_fail(root);
        return Ok(());
    }
    if let Rule::Graded(_) = root.rule {
        // The draft does not say whether a validator gives scores.
        let may_score = has_validator && metadata.version != Version::Legacy;
        of_graded(root, metadata.minimises, metadata.validator_scores || may_score);
        return Ok(());
    }
    for top in subgroups(root) {
        match &*top.name {
            "sample" => of_pass_fail(top),
            _ => {
                top.most = if top.most.is_nan() { FULL_MARKS } else { top.most };
                of_points(top, metadata.version)?;
            }
        }
    }
    root.most = root.subgroups().map(|top| top.most).sum();
    check_requirements(root)
}

fn subgroups(group: &mut Group) -> impl Iterator<Item = &mut Group> {
    group
        .items
        .iter_mut()
        .filter_map(|item| if let Item::Group(it) = item { Some(it) } else { None })
}

fn of_pass_fail(group: &mut Group) {
    group.most = if matches!(&*group.name, "" | "secret") { FULL_MARKS } else { 0.0 };
    subgroups(group).for_each(of_pass_fail);
}

fn of_graded(group: &mut Group, minimises: bool, validator_scores: bool) {
    subgroups(group).for_each(|inner| of_graded(inner, minimises, validator_scores));
    if group.ignores_sample() && group.name.is_empty() {
        subgroups(group).filter(|top| top.name == "sample").for_each(of_pass_fail);
    }
    let Rule::Graded(rule) = &group.rule else { return };
    let most = |item: &Item| match item {
        Item::Group(inner) => inner.most,
        Item::Test(_) if validator_scores => f64::INFINITY,
        Item::Test(_) => rule.accept_score.max(rule.reject_score),
    };
    let parts = Vec::from_iter(rule.counted(&group.items, group.name.is_empty()).iter().map(most));
    group.most = match rule.is_custom {
        _ if minimises => f64::INFINITY,
        true => rule.range.1,
        false => rule.total(&parts).min(rule.range.1),
    };
}

fn of_points(group: &mut Group, version: Version) -> Result<()> {
    let Rule::Points { aggregation, .. } = group.rule else { return Ok(()) };
    let (name, most, inner) = (group.name.clone(), group.most, group.subgroups().count());
    if aggregation == Aggregation::PassFail && most.is_infinite() {
        return refuse!("data/{name} is scored as pass-fail, so it needs a `max_score`");
    }
    if inner > 0 && inner < group.items.len() && aggregation != Aggregation::PassFail {
        return refuse!("data/{name} has both tests and groups, so its points are unclear");
    }
    let stated = Vec::from_iter(group.subgroups().map(|it| it.most).filter(|it| !it.is_nan()));
    let left = (most - stated.iter().sum::<f64>()).max(0.0) / (inner - stated.len()) as f64;
    for part in subgroups(group) {
        if part.most.is_nan() {
            part.most = match aggregation {
                Aggregation::PassFail => 0.0,
                _ if most.is_infinite() || version == Version::Current => f64::INFINITY,
                Aggregation::Sum => left,
                Aggregation::Min => most,
            };
        }
        if part.most.is_infinite() && most.is_finite() {
            return refuse!("data/{} needs a `max_score`, since data/{name} has {most}", part.name);
        }
        of_points(part, version)?;
    }
    Ok(())
}

fn check_requirements(root: &Group) -> Result<()> {
    for group in root.all() {
        for name in group.requirements().iter().filter(|name| *name != "sample") {
            if !root.all().any(|it| it.name == *name && it.tests.end <= group.tests.start) {
                let (own, name) = (&group.name, excerpt(name));
                return refuse!(
                    "data/{own}: `require_pass` names `{name}`, which is no earlier group"
                );
            }
        }
    }
    Ok(())
}
