// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
use std::io::{self, BufRead, BufWriter, StdinLock, StdoutLock, Write};

struct Table {
    input: StdinLock<'static>,
    output: BufWriter<StdoutLock<'static>>,
    line: String,
}

impl Table {
    fn read(&mut self) -> usize {
        self.line.clear();
        self.input.read_line(&mut self.line).unwrap();
        self.line.trim().parse().unwrap()
    }

    fn faceup(&mut self, card: usize) -> usize {
        writeln!(self.output, "faceup {card}").unwrap();
        self.output.flush().unwrap();
        self.read()
    }

    fn matched(&mut self, p: usize, q: usize) {
        writeln!(self.output, "matched {p} {q}").unwrap();
    }
}

fn main() {
    let (input, output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    let mut table = Table { input, output, line: String::new() };
    let pairs = table.read();
    let mut seen_at = vec![None; pairs + 1];
    let mut unseen = 1..=2 * pairs;
    while let Some(first) = unseen.next() {
        let value = table.faceup(first);
        if let Some(mate) = seen_at[value].replace(first) {
            table.faceup(mate);
            table.matched(first, mate);
            continue;
        }
        let second = unseen.next().unwrap();
        let other = table.faceup(second);
        if let Some(mate) = seen_at[other].replace(second) {
            if mate != first {
                table.faceup(second);
                table.faceup(mate);
            }
            table.matched(second, mate);
        }
    }
}
