// The board that a bot thinks on: it supposes things about cells, and asks what would follow.
#pragma once

#include <vector>

#include "analyser.hpp"

namespace demine::bot {

// What an analysis found.
struct Outlook {
    Wide layouts;
    std::vector<Verdict> verdicts;
    std::vector<double> risks;

    bool is_unsure(int cell) const { return verdicts[cell] == Verdict::Unsure; }
    bool is_mine(int cell) const { return verdicts[cell] == Verdict::Mine; }
};

class Desk {
public:
    Desk(int rows, int cols, int mines) : rows(rows), cols(cols), mines(mines), faces(rows * cols) {
        around_.resize(faces.size());
        for (int row = 0; row < rows; ++row) {
            for (int col = 0; col < cols; ++col) {
                for (int near_row = row - 1; near_row <= row + 1; ++near_row) {
                    for (int near_col = col - 1; near_col <= col + 1; ++near_col) {
                        if (!contains(near_row, near_col)) continue;
                        if (near_row == row && near_col == col) continue;
                        around_[row * cols + col].add(near_row * cols + near_col);
                    }
                }
            }
        }
    }

    int area() const { return rows * cols; }
    bool contains(int row, int col) const {
        return row >= 0 && row < rows && col >= 0 && col < cols;
    }
    const Few& around(int cell) const { return around_[cell]; }
    bool is_number(int cell) const { return faces[cell] < kClosed; }
    bool touches_number(int cell) const {
        for (const int other : around(cell)) {
            if (is_number(other)) return true;
        }
        return false;
    }

    // Analyses `faces`. False if no layout fits them; throws OverBudget.
    bool look(Budget& budget) {
        const Outcome outcome = analyser.analyse({rows, cols, faces.data(), mines}, budget);
        if (outcome == Outcome::OverBudget) throw OverBudget{};
        return outcome == Outcome::Solved;
    }

    // Keeps what the last `look` found, which the next would overwrite.
    void keep(Outlook& outlook) {
        outlook.layouts = analyser.layouts();
        outlook.verdicts = analyser.verdicts();
        outlook.risks = analyser.probabilities();
    }

    // The share of `outlook`'s layouts that the last `look` left.
    double share_of(const Outlook& outlook) { return share(analyser.layouts(), outlook.layouts); }

    const int rows, cols, mines;
    std::vector<uint8_t> faces;
    Analyser analyser;

private:
    std::vector<Few> around_;
};

// Changes faces for as long as it lives.
class Supposing {
public:
    explicit Supposing(Desk& desk) : faces_(desk.faces) {}
    Supposing(const Supposing&) = delete;
    ~Supposing() {
        while (count_-- > 0) faces_[cells_[count_]] = before_[count_];
    }

    void that(int cell, uint8_t face) {
        cells_[count_] = cell;
        before_[count_++] = faces_[cell];
        faces_[cell] = face;
    }

private:
    static constexpr int kMost = 12;
    std::vector<uint8_t>& faces_;
    int cells_[kMost];
    uint8_t before_[kMost];
    int count_ = 0;
};

constexpr int kNoCell = -1;

}  // namespace demine::bot
