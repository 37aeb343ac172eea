//! What the jury does to teams, and how they are listed.

use super::host::Folder;
use crate::package::SUM;

#[test]
fn the_jury_renames_hides_disqualifies_and_finds_teams() {
    let folder = Folder::of_packages();
    let served = folder.serve();
    let [ants, bees, jury] = folder.clients(&served);
    ants.solve("sum", SUM);
    let change = |id: u8, form: &[(&str, &str)]| jury.post(&format!("/jury/teams/{id}"), form);
    change(1, &[("name", "bees")]).says(400, "another has that name");
    change(0, &[("name", "Judges")]).expect(404);
    change(1, &[("name", "Ants"), ("standing", "hidden")]).expect(303);
    change(2, &[("name", "Bees"), ("standing", "disqualified")]).expect(303);
    assert_eq!(ants.ranking(), ["3 0 0:00:00"]);
    ants.upload("sum", "a.py", SUM).id();
    bees.upload("sum", "a.py", SUM).says(403, "disqualified");

    change(1, &[("name", "<Wasps>"), ("standing", "ranked"), ("detail-0", "East")]).expect(303);
    assert!(ants.ranking()[0].starts_with("1 1"));
    served
        .nobody()
        .get("/scoreboard")
        .says(200, "&#60;Wasps&#62;<small><span>East</span><span>1</span>");
    for (search, name) in [("NORTH", "Crickets"), ("disq", "Bees"), ("wasps+east", "Wasps")] {
        jury.get(&format!("/jury/teams?search={search}")).says(200, "1 team found").says(200, name);
    }
}

#[test]
fn ties_are_in_natural_order() {
    let folder = Folder::of("name\nTeam 10\nzebra\nTeam 2\nÉlan\nFox\n");
    let ids = Vec::from_iter(folder.serve().nobody().totals().into_iter().map(|row| row.0));
    assert_eq!(ids, ["4", "5", "3", "1", "2"]);
}

#[test]
fn a_sign_in_leads_only_to_the_contests_own_pages() {
    let folder = Folder::new();
    let (served, token) = (folder.serve(), folder.token("Ants"));
    for (next, led) in [
        ("/tasks/memory?a=1", "/tasks/memory?a=1"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("https://example.org", "/"),
        ("/a\nb", "/"),
    ] {
        let reply =
            served.nobody().post("/sign-in", &[("token", &token), ("next", next)]).expect(303);
        assert_eq!(reply.header("location"), led);
        assert!(reply.header("set-cookie").contains("Max-Age=2592000"));
    }
}
