fn find_pairs(_known: &str) -> i32 {
    // Work out the answer from `known`.
    -1
}

fn main() {
    for line in std::io::stdin().lines() {
        println!("{}", find_pairs(&line.unwrap()));
    }
}
