// Counts the pairs that have been seen. Sometimes more are certain.
fn find_pairs(known: &str) -> usize {
    ('A'..='Z').filter(|&symbol| known.matches(symbol).count() == 2).count()
}

fn main() {
    for line in std::io::stdin().lines() {
        println!("{}", find_pairs(&line.unwrap()));
    }
}
