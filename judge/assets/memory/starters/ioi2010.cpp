#include <iostream>

char faceup(int card) {
    std::cout << "faceup " << card << std::endl;
    char letter;
    std::cin >> letter;
    return letter;
}

// This takes one turn and stops. Go on until every letter is won.
int main() {
    int n;
    std::cin >> n;
    char first = faceup(1);
    char second = faceup(2 * n);
    std::cerr << "saw " << first << " and " << second << "\n";
}
