#include "bot/bot.hpp"

#include <algorithm>
#include <cmath>

#include "bot/fifty_fifty.hpp"

namespace demine::bot {
namespace {

constexpr double kRounding = 1e-9;

}  // namespace

int Bot::guess(const uint8_t* faces) {
    Budget budget(style_.steps, poll_);
    return read(faces, budget) ? choose(budget) : kNoCell;
}

Ending Bot::solve_ending(const uint8_t* faces, int most_layouts) {
    Budget budget(style_.steps, poll_);
    return read(faces, budget) ? solve_all(most_layouts, budget) : Ending{};
}

// Analyses a position, and marks its mines so that later analyses need not find them again.
bool Bot::read(const uint8_t* faces, Budget& budget) {
    if (faces != desk_.faces.data()) std::copy(faces, faces + desk_.area(), desk_.faces.begin());
    try {
        if (!desk_.look(budget)) return false;
        for (int cell = 0; cell < desk_.area(); ++cell) {
            if (desk_.analyser.verdicts()[cell] == Verdict::Mine) desk_.faces[cell] = kKnownMine;
        }
        // Again, so that every rounding is the same however the mines were found.
        desk_.look(budget);
    } catch (const OverBudget&) {
        return false;
    }
    desk_.keep(outlook_);
    return true;
}

int Bot::choose(Budget& budget) {
    const int fallback = safest();
    if (style_.depth == 0 || fallback == kNoCell) return fallback;
    if (const Ending ending = solve_all(style_.endgame_layouts, budget); ending.cell != kNoCell) {
        return ending.cell;
    }
    try {
        if (const int cell = unavoidable_fifty_fifty(desk_, outlook_, budget); cell != kNoCell) {
            return cell;
        }
    } catch (const OverBudget&) {
        return fallback;
    }
    if (const int cell = solve_sealed_region(budget); cell != kNoCell) return cell;
    return lookahead_.choose(outlook_, budget);
}

Ending Bot::solve_all(int most_layouts, Budget& budget) {
    if (outlook_.layouts.log2() > 30 || double(outlook_.layouts) > most_layouts + 0.5) return {};
    cells_.clear();
    int mines = desk_.mines;
    for (int cell = 0; cell < desk_.area(); ++cell) {
        if (outlook_.is_unsure(cell) || outlook_.verdicts[cell] == Verdict::Safe)
            cells_.push_back(cell);
        mines -= outlook_.is_mine(cell);
    }
    // Listing layouts fails early where numbers are, so those cells go first.
    std::stable_partition(cells_.begin(), cells_.end(),
                          [&](int cell) { return desk_.touches_number(cell); });
    return solve_cells(mines, most_layouts, budget);
}

// Searches `cells_` on a share of the budget, so that giving up leaves enough for a guess.
Ending Bot::solve_cells(int mines, int most_layouts, Budget& budget) {
    const int64_t steps = std::min(style_.endgame_steps, budget.left() / 2);
    Budget own(steps, poll_);
    Ending ending;
    try {
        ending = endgame_.solve(desk_, outlook_, cells_, mines, most_layouts, own);
    } catch (const OverBudget&) {
    }
    budget.spend(std::min(own.spent(), steps));
    return ending;
}

// A region that nothing outside can shed light on, and whose count of mines is fixed, is a game of
// its own that has to be won some time.
int Bot::solve_sealed_region(Budget& budget) {
    seen_.assign(desk_.area(), false);
    for (int first = 0; first < desk_.area(); ++first) {
        if (seen_[first] || !outlook_.is_unsure(first)) continue;
        cells_.assign(1, first);
        seen_[first] = true;
        double mines = 0;
        const auto reach = [&](int cell) {
            if (seen_[cell] || !outlook_.is_unsure(cell)) return;
            seen_[cell] = true;
            cells_.push_back(cell);
        };
        for (size_t at = 0; at < cells_.size(); ++at) {
            const int cell = cells_[at];
            mines += outlook_.risks[cell];
            for (const int other : desk_.around(cell)) {
                reach(other);
                if (!desk_.is_number(other)) continue;
                for (const int beyond : desk_.around(other)) reach(beyond);
            }
        }
        if (std::abs(mines - std::round(mines)) > kRounding) continue;
        const Ending ending = solve_cells(kAnyTotal, style_.endgame_layouts, budget);
        if (ending.cell != kNoCell) return ending.cell;
    }
    return kNoCell;
}

// As demine.solver.analysis.safest_cell chooses.
int Bot::safest() const {
    double least = 1;
    for (int cell = 0; cell < desk_.area(); ++cell) {
        if (outlook_.is_unsure(cell)) least = std::min(least, outlook_.risks[cell]);
    }
    int best = kNoCell, fewest_closed = 9;
    for (int cell = 0; cell < desk_.area(); ++cell) {
        if (!outlook_.is_unsure(cell) || outlook_.risks[cell] >= least + 1e-12) continue;
        int closed = 0;
        for (const int other : desk_.around(cell)) closed += !desk_.is_number(other);
        if (closed < fewest_closed) best = cell, fewest_closed = closed;
    }
    return best;
}

std::optional<bool> Bot::play(const uint8_t* hidden, int start) {
    std::fill(desk_.faces.begin(), desk_.faces.end(), kClosed);
    safe_left_ = desk_.area() - desk_.mines;
    waiting_.clear();
    for (int cell = start; cell != kNoCell;) {
        if (hidden[cell] == kKnownMine) return false;
        open(hidden, cell);
        for (bool has_opened = true; has_opened;) {
            follow_single_numbers(hidden);
            if (safe_left_ == 0) return true;
            Budget budget(style_.steps, poll_);
            try {
                if (!desk_.look(budget)) return std::nullopt;
            } catch (const OverBudget&) {
                return std::nullopt;
            }
            has_opened = false;
            for (int other = 0; other < desk_.area(); ++other) {
                const Verdict verdict = desk_.analyser.verdicts()[other];
                if (verdict == Verdict::Mine) desk_.faces[other] = kKnownMine;
                if (verdict == Verdict::Safe) open(hidden, other), has_opened = true;
            }
        }
        cell = guess(desk_.faces.data());
    }
    return std::nullopt;
}

void Bot::open(const uint8_t* hidden, int cell) {
    desk_.faces[cell] = hidden[cell];
    --safe_left_;
    waiting_.push_back(cell);
    for (const int other : desk_.around(cell)) {
        if (desk_.is_number(other)) waiting_.push_back(other);
    }
}

// Opens all that one number at a time proves, which spares most analyses.
void Bot::follow_single_numbers(const uint8_t* hidden) {
    while (!waiting_.empty()) {
        const int number = waiting_.back();
        waiting_.pop_back();
        int closed = 0, need = desk_.faces[number];
        for (const int other : desk_.around(number)) {
            closed += desk_.faces[other] == kClosed;
            need -= desk_.faces[other] == kKnownMine;
        }
        if (closed == 0 || (need != 0 && need != closed)) continue;
        for (const int cell : desk_.around(number)) {
            if (desk_.faces[cell] != kClosed) continue;
            if (need == 0) {
                open(hidden, cell);
                continue;
            }
            desk_.faces[cell] = kKnownMine;
            for (const int other : desk_.around(cell)) {
                if (desk_.is_number(other)) waiting_.push_back(other);
            }
        }
    }
}

}  // namespace demine::bot
