// Perfect play, where few enough layouts are left to search the whole game tree.
#pragma once

#include <cstdint>
#include <vector>

#include "bot/desk.hpp"

namespace demine::bot {

struct Ending {
    int cell = kNoCell;
    int wins = 0;  // The layouts that best play clears, of `layouts`.
    int layouts = 0;
};

class Endgame {
public:
    static constexpr int kMostCells = 64;

    // Solves some unsure cells that no other unsure cell touches or shares a number with.
    // With `mines` kAnyTotal, they must hold the same count in every layout. Gives kNoCell if they
    // do not, or if there are more than `most_layouts`; throws OverBudget.
    Ending solve(const Desk& desk, const Outlook& outlook, const std::vector<int>& cells, int mines,
                 int most_layouts, Budget& budget);

private:
    using Layout = uint64_t;  // A bit for each of the cells.

    struct Clue {
        Layout cells;
        int need;
    };
    struct Memo {
        uint64_t key;
        uint32_t epoch;
        int wins : 31;
        unsigned is_exact : 1;  // Otherwise an upper bound.
    };

    void read(const Desk& desk, const Outlook& outlook, const std::vector<int>& cells);
    bool list_layouts(int next, Layout mined);
    int search(size_t first, int count, int to_beat, int* best_cell = nullptr);
    int open(size_t first, int count, int cell, int to_beat);
    Memo& memo_for(uint64_t key);

    int cells_ = 0, mines_ = 0, most_layouts_ = 0;
    bool is_total_given_ = false;
    Budget* budget_ = nullptr;
    Layout around_[kMostCells];
    std::vector<Clue> clues_at_[kMostCells];
    std::vector<Layout> stack_;  // Every set of layouts on the search's path, one after another.
    size_t top_ = 0;
    std::vector<Memo> memos_;
    size_t memo_mask_ = 0;
    uint32_t epoch_ = 0;
};

}  // namespace demine::bot
