fn read_line() -> String {
    std::io::stdin().lines().next().unwrap().unwrap()
}

fn faceup(card: usize) -> char {
    println!("faceup {}", card);
    read_line().parse().unwrap()
}

// This takes one turn and stops. Go on until every letter is won.
fn main() {
    let n: usize = read_line().parse().unwrap();
    let first = faceup(1);
    let second = faceup(2 * n);
    eprintln!("saw {} and {}", first, second);
}
