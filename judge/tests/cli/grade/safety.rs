//! Bad archives, and text that wants to be more than text. Every target is a decoy of the test's.

use super::*;
use std::os::unix::fs::{PermissionsExt, symlink};

fn note_of(desk: &Desk, id: &str) -> String {
    desk.rows().into_iter().find(|row| row["id"] == id).unwrap()["notes"].clone()
}

#[test]
fn no_path_or_link_leads_out_of_an_archive() {
    let desk = Desk::with(&[]);
    let decoy = desk.0.file("decoy.py", illegal());
    let escaped = desk.0.path().join("escaped.py");
    let mut links = zip::ZipWriter::new(Cursor::new(Vec::new()));
    links.add_symlink("main.py", decoy.to_str().unwrap(), SimpleFileOptions::default()).unwrap();
    let paths = zipped(&[("../escaped.py", b"print()"), (escaped.to_str().unwrap(), b"print()")]);
    desk.hand_in("ann.zip", &paths);
    desk.hand_in("bo.zip", links.finish().unwrap().into_inner());
    desk.hand_in("cy/a.pdf", "");
    symlink(&decoy, desk.0.path().join("class/cy/main.py")).unwrap();
    symlink(desk.0.path(), desk.0.path().join("class/cy/folder")).unwrap();
    desk.grade(&[]);
    assert_eq!(desk.columns(&["score", "verdict"]), ["|not-graded"; 3]);
    assert_eq!(note_of(&desk, "ann").matches("leads out of the zip").count(), 2);
    assert_says(&note_of(&desk, "bo"), "`bo.zip/main.py`: it is a link");
    assert_says(&note_of(&desk, "cy"), "`main.py`: it is a link");

    desk.0.file("class.zip", zipped(&[("ann/../../escaped.py", b"print()"), ("bo.pdf", b"")]));
    assert_says(&stdout_of(&mut desk.command("class.zip", &[]), 0), "leads out of the zip");
    assert!(!escaped.exists() && !desk.has("class/escaped.py") && !desk.has("out/escaped.py"));
}

/// Rewrites the size that a zip's only file claims to have.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for field in [22, directory + 24] {
        zip[field..field + 4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_bad_archive_leaves_only_its_own_student_without_a_score() {
    let desk = Desk::with(&[("cut.zip", "PK\x03\x04"), ("rar.rar", ""), ("zed.py", &illegal())]);
    let large = zipped(&[("main.py", &vec![b' '; 2 << 20])]);
    let deep = (0..3).fold(zipped(&[("main.py", b"print()")]), |zip, _| zipped(&[("z.zip", &zip)]));
    let names = Vec::from_iter((0..30).map(|number| format!("{number}.zip")));
    let empty = zipped(&[]);
    desk.hand_in("wide.zip", zipped(&Vec::from_iter(names.iter().map(|name| (&**name, &*empty)))));
    desk.hand_in("huge.zip", claiming(zipped(&[("a.zip", &empty)]), 2 << 30));
    desk.hand_in("liar.zip", claiming(large.clone(), 10));
    desk.hand_in("large.zip", large);
    desk.hand_in("deep.zip", deep);
    desk.hand_in("locked.zip", fixture("encrypted.zip"));
    desk.hand_in("swollen.tar.gz", gzipped(&vec![0; 1 << 20]).repeat(1000));
    desk.hand_in("torn.tgz", &gzipped(&tarred(&[("a.py", &illegal())]))[..100]);
    desk.hand_in("many.zip", b"PK\x01\x02".repeat(50_001));
    desk.grade(&[]);
    for (id, why) in [
        ("cut", "it does not open"),
        ("deep", "3 deep"),
        ("huge", "larger than 64.00 MiB"),
        ("large", "larger than 1.00 MiB"),
        ("liar", "it does not unpack"),
        ("many", "over 50,000 files"),
        ("rar", "only zip, tar and gzip"),
        ("locked", "assword"),
        ("swollen", "larger than 64.00 MiB"),
        ("torn", "it does not open"),
        ("wide", "at most 20 archives"),
    ] {
        assert_says(&note_of(&desk, id), why);
    }
    let mut expected = vec!["|not-graded"; 11];
    expected.push("0|illegal-move");
    assert_eq!(desk.columns(&["score", "verdict"]), expected);
}

#[test]
fn damage_to_the_download_is_no_zero() {
    let desk = Desk::with(&[]);
    let mut download = zipped(&[("ann.py", illegal().as_bytes()), ("bo.py", illegal().as_bytes())]);
    download[60] ^= 0xff;
    desk.0.file("class.zip", download);
    assert_says(&stderr_of(&mut desk.command("class.zip", &[]), 3), "cannot read `ann.py`");
    assert_eq!(desk.columns(&["score", "verdict"]), ["|not-graded", "0|illegal-move"]);
}

#[test]
fn a_program_reads_neither_the_class_nor_the_results() {
    let desk = Desk::with(&[("ann.pdf", "decoy")]);
    desk.grade(&[]);
    let root = desk.0.path().display();
    let prying = format!(
        "opened = 0\nfor name in ['class/ann.pdf', 'out/grades.csv']:\n  \
         try: open('{root}/' + name); opened += 1\n  except OSError: pass\nprint('opened', opened)"
    );
    desk.hand_in("bo.py", prying);
    desk.grade(&[]);
    assert_says(&desk.rows()[1]["message"], "`opened 0`");
    let mode = fs::metadata(desk.0.path().join("out")).unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);
}

#[test]
fn a_page_says_nothing_of_a_student_with_the_same_program() {
    let (crash, good) = (sample("memory/runtime-error/index_error.py"), optimal());
    let names = ["quentin.py", "rosalind.py", "sigrid.c", "tobias.c"];
    let desk = Desk::with(&Vec::from_iter(names.into_iter().zip([&*crash, &crash, &good, &good])));
    desk.grade(&["--seed", "987654321"]);
    let ids = desk.columns(&["id"]);
    for id in &ids {
        let page = desk.read(&format!("out/feedback/{id}.html"));
        assert_eq!(Vec::from_iter(ids.iter().filter(|id| page.contains(*id))), [id]);
        assert!(!page.contains("987654321"));
    }
}

#[test]
fn a_name_is_no_formula_and_steers_no_terminal() {
    let desk = Desk::with(&[("=1+1.pdf", ""), ("@Zoë, \"Z\".pdf", ""), ("a\x1b[2J\nb.rar", "")]);
    assert!(!desk.grade(&[]).contains('\x1b'));
    assert_eq!(desk.columns(&["name"]), ["'=1+1", "'@Zoë, \"Z\"", "a b"]);
    assert!(desk.read("out/grades.csv").starts_with("\u{feff}id,"));
}
