fn read_line() -> String {
    std::io::stdin().lines().next().unwrap().unwrap()
}

fn faceup(card: usize) -> char {
    println!("faceup {card}");
    read_line().parse().unwrap()
}

// Tries every two cards, which takes far more than 100 flips.
fn main() {
    read_line();
    for first in 1..=50 {
        for second in first + 1..=50 {
            faceup(first);
            faceup(second);
        }
    }
}
