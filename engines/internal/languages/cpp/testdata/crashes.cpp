// The number that is typed first picks a case. crashes_test.go explains the comments.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <stack>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

constexpr int half(int n, int by) { return n / by; }

struct Node {
    int value;
    Node *next;
};

class Shelf {
    static const int ROOM = 4;
    int *heights;
    vector<string> titles;

public:
    Shelf() : heights(new int[ROOM]) {}
    ~Shelf() {
        delete[] heights; // 1 sanitized freed-memory: A copy of an object shares its pointers
    }
    void add(const string &title);
    string title(int i) const {
        return titles[i % ROOM]; // 2 index-out-of-range: 'i % ROOM' is 1, but 'titles' has only place 0 | titles={"Emma"}
    }
};

void Shelf::add(const string &title) { titles.push_back(title); }

template <class T> T last(const vector<T> &items) {
    return items[items.size() - 1]; // 3 index-out-of-range: becomes huge instead | items={}
}

double root(double x) {
    if (x < 0)
        throw invalid_argument("no root"); // 4 uncaught-exception: an invalid_argument that says "no root" | x=-1
    return x;
}

int depth(const string &path, int n) {
    return 1 + depth(path, n + 1); // 5 endless-recursion: 'depth' keeps calling itself | path="a"
}

int main() {
    int which, n = 3;
    cin >> which;
    vector<int> marks(n);
    string word = "seven";
    if (which == 1) {
        Shelf shelf;
        Shelf copy = shelf;
    } else if (which == 2) {
        Shelf shelf;
        shelf.add("Emma");
        cout << shelf.title(1);
    }
    if (which == 3) cout << last(vector<double>());
    if (which == 4) cout << root(-1);
    if (which == 5) cout << depth("a", half(4, 2));
    for (int i = 1; which == 6 && i <= n; i++)
        marks[i] = i; // 6 index-out-of-range: 'i' is 3, but 'marks' has places 0 to 2 | marks={0, 1, 2}
    try {
        cout << marks.at(n);
    } catch (const out_of_range &) {
        if (which == 7) cout << word.at(n + 2); // 7 index-out-of-range: 'n + 2' is 5, but 'word' has places 0 to 4 | word="seven"
    }
    stack<char> open;
    if (which == 8) cout << open.top(); // 8 empty-collection: 'open' is empty, so 'top' has no item | open={}
    map<string, int> ages = {{"Ada", 36}};
    if (which == 9) cout << ages.at(word); // 9 missing-key: 'word' is "seven", and 'ages' has no such key | ages={{"Ada", 36}}
    if (which == 10) n = stoi(word); // 10 bad-input: 'word' is "seven", which cannot be read as a number
    if (which == 11) cout << word.substr(word.find('x')); // 11 index-out-of-range: 'npos'
    Node only = {7, nullptr}, *at = &only;
    if (which == 12) cout << at->next->value; // 12 null-value: 'at->next' is nullptr | at->next=nullptr
    unique_ptr<Node> owned;
    if (which == 13) cout << owned->value; // 13 null-value: 'owned' is nullptr
    at = new Node(only);
    delete at;
    if (which == 14) cout << at->value; // 14 sanitized freed-memory: 'at' points at memory that has been deleted
    if (which == 15) {
        for (int mark : marks) // 15 changed-in-loop: This loop goes through 'marks'
            marks.push_back(mark);
    }
    vector<int> squares;
    squares.reserve(n);
    if (which == 16) squares[0] = 1; // 16 index-out-of-range: 'reserve'
    if (which == 17) n = *max_element(squares.begin(), squares.end()); // 17 bad-pointer: An empty container has none
    auto found = ages.find(word);
    if (which == 25) n = found->second; // 25 bad-pointer: 'found' does not point at an item
    int size = -n;
    if (which == 18) { vector<int> none(size); } // 18 bad-size: 'size' is -3
    int grid[n][n];
    if (which == 19) grid[n][0] = 1; // 19 sanitized index-out-of-range: 'n' is 3, but 'grid' has places 0 to 2
    auto share = [&](int people) {
        return n / people; // 20 division-by-zero: 'people' is 0
    };
    if (which == 20) cout << share(marks[0]);
    while (which == 21 && n != 0) // 21 endless-loop: the input was not the kind of value that it reads | n=1
        cin >> n, n = 1;
    while (which == 22 && word != "done") // 22 endless-loop: 'word' stays "seven"
        n = 0;
    ifstream file("absent.txt");
    while (which == 23 && !file.eof()) // 23 endless-loop: a file that is not open
        file >> n;
    int *row = new int[n];
    if (which == 24) delete row; // 24 sanitized bad-free: it needs 'delete[]'
}
