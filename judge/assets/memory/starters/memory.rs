fn read_line() -> String {
    std::io::stdin().lines().next().unwrap().unwrap()
}

fn faceup(card: usize) -> usize {
    println!("faceup {}", card);
    read_line().parse().unwrap()
}

fn matched(first: usize, second: usize) {
    println!("matched {} {}", first, second);
}

// This takes one turn and stops. Go on until every pair is claimed.
fn main() {
    let n: usize = read_line().parse().unwrap();
    let first = faceup(1);
    let second = faceup(2 * n);
    if first == second {
        matched(1, 2 * n);
    }
}
