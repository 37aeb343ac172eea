// Reads every findPairs case to the end of the input, and only then prints the answers.
use std::io;

fn find_pairs(known: &str) -> usize {
    let seen = |times| ('A'..='Z').filter(|&c| known.matches(c).count() == times).count();
    let (total, twice, once) = (known.len() / 2, seen(2), seen(1));
    match (total - twice - once, once) {
        (0, _) | (1, 0) => total,
        _ => twice,
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let answers: Vec<_> = input.lines().map(|known| find_pairs(known).to_string()).collect();
    println!("{}", answers.join("\n"));
}
