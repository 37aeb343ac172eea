#include <iostream>

int faceup(int card) {
    std::cout << "faceup " << card << std::endl;
    int value;
    std::cin >> value;
    return value;
}

void matched(int first, int second) { std::cout << "matched " << first << " " << second << std::endl; }

// This takes one turn and stops. Go on until every pair is claimed.
int main() {
    int n;
    std::cin >> n;
    int first = faceup(1);
    int second = faceup(2 * n);
    if (first == second) matched(1, 2 * n);
}
