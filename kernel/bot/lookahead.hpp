// Choosing a guess by what each number that it may show would lead to.
#pragma once

#include <vector>

#include "bot/desk.hpp"
#include "bot/style.hpp"

namespace demine::bot {

// A guess is worth the chance of getting through to safe play again: surviving this click and,
// where its number proves too little, the next ones.
class Lookahead {
public:
    Lookahead(Desk& desk, const Style& style) : desk_(desk), style_(style) {}

    // `outlook` has no safe cell. If the budget runs out, gives the best guess found so far.
    int choose(const Outlook& outlook, Budget& budget);

private:
    struct Candidate {
        double promise;
        int cell;
        bool operator<(const Candidate& other) const {
            return promise != other.promise ? promise > other.promise : cell < other.cell;
        }
    };

    std::vector<Candidate> candidates(const Outlook& outlook, int most) const;
    void find_dead_cells(const Outlook& outlook);
    double open(const Outlook& outlook, int cell, int depth, double to_beat);
    double judge(int depth);
    double judge_at_a_glance(int* safe_cell) const;
    double safety(const std::vector<double>& risks, int cell) const {
        return std::min(1.0, (1 - risks[cell]) * relief_[cell]);
    }

    Desk& desk_;
    const Style& style_;
    Budget* budget_ = nullptr;
    std::vector<int> unsure_;  // At the root, and so everywhere below it.
    std::vector<double>
        relief_;  // By cell: what breaking up hidden 50/50s multiplies its worth by.
    std::vector<uint8_t> is_dead_;
    std::vector<Outlook> outlooks_;  // By depth.
};

}  // namespace demine::bot
