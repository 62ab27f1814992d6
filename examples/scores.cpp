#include <iostream>
#include <string>
#include <vector>

struct Student {
    std::string name;
    std::vector<int> marks;
};

int main() {
    Student student;
    std::getline(std::cin, student.name);
    for (int mark; std::cin >> mark;) {
        student.marks.push_back(mark);
    }
    int total = 0;
    for (int mark : student.marks) {
        total += mark;
    }
    std::cout << student.name << ": " << total << " in " << student.marks.size() << " tests\n";
}
