fn read_number() -> usize {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}

fn faceup(card: usize) -> usize {
    println!("faceup {card}");
    read_number()
}

// Looks at every card, and then collects the pairs. Fewer flips are possible.
fn main() {
    let n = read_number();
    let mut seen_at = vec![Vec::new(); n + 1];
    for card in 1..=2 * n {
        seen_at[faceup(card)].push(card);
    }
    for places in &seen_at[1..] {
        faceup(places[0]);
        faceup(places[1]);
        println!("matched {} {}", places[0], places[1]);
    }
}
