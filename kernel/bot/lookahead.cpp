#include "bot/lookahead.hpp"

#include <algorithm>
#include <cmath>

#include "bot/fifty_fifty.hpp"

namespace demine::bot {
namespace {

constexpr double kRounding = 1e-9;
// A number this unlikely, among all that a cell may show, is not searched any deeper.
constexpr double kWorthDepth = 0.08;
// How much the chance of showing a zero raises a cell among the candidates.
constexpr double kZeroPromise = 0.1;

}  // namespace

int Lookahead::choose(const Outlook& outlook, Budget& budget) {
    budget_ = &budget;
    outlooks_.resize(style_.depth + 1);
    unsure_.clear();
    for (int cell = 0; cell < desk_.area(); ++cell) {
        if (outlook.is_unsure(cell)) unsure_.push_back(cell);
    }
    const auto by_risk = [&](int a, int b) { return outlook.risks[a] < outlook.risks[b]; };
    int best = *std::min_element(unsure_.begin(), unsure_.end(), by_risk);
    try {
        // 1. A cell whose whole risk lies in 50/50s loses nothing by being opened now.
        weigh_hidden_fifty_fifties(desk_, outlook, budget, relief_);
        for (const int cell : unsure_) {
            relief_[cell] =
                1 + style_.fifty_fifty_weight * relief_[cell] / (1 - outlook.risks[cell]);
        }
        find_dead_cells(outlook);

        // 2. Try each candidate one click deep, then the best few of them at full depth.
        std::vector<Candidate> tried = candidates(outlook, style_.candidates);
        for (const int depth : {1, style_.depth}) {
            if (tried.size() == 1) return tried[0].cell;
            const size_t kept = depth < style_.depth ? style_.deeper_candidates : 1;
            std::vector<Candidate> leaders;
            for (const Candidate& candidate : tried) {
                const int cell = candidate.cell;
                const double to_beat =
                    leaders.size() < kept ? 0 : leaders.back().promise + kRounding;
                const Few& around = desk_.around(cell);
                const auto is_unsure = [&](int other) { return outlook.is_unsure(other); };
                const auto doubts = std::count_if(around.begin(), around.end(), is_unsure);
                const double bias = relief_[cell] * (1 - style_.neighbour_cost * double(doubts));
                const double worth = bias * open(outlook, cell, depth, to_beat / bias);
                if (worth <= to_beat) continue;
                const auto is_worse = [&](const Candidate& c) {
                    return c.promise + kRounding < worth;
                };
                leaders.insert(std::find_if(leaders.begin(), leaders.end(), is_worse),
                               {worth, cell});
                if (leaders.size() > kept) leaders.pop_back();
                best = leaders[0].cell;
            }
            tried = leaders;
        }
    } catch (const OverBudget&) {
    }
    return best;
}

// The living cells that are nearly as safe as the safest, likeliest first.
std::vector<Lookahead::Candidate> Lookahead::candidates(const Outlook& outlook, int most) const {
    const auto is_choice = [&](int cell) { return outlook.is_unsure(cell) && !is_dead_[cell]; };
    double safest = 0;
    for (const int cell : unsure_) {
        if (is_choice(cell)) safest = std::max(safest, safety(outlook.risks, cell));
    }

    std::vector<Candidate> frontier, interior;
    bool has_remote[9] = {};
    for (const int cell : unsure_) {
        const double chance = safety(outlook.risks, cell);
        if (!is_choice(cell) || chance < safest * style_.safety_margin) continue;
        double zero = 1;
        for (const int other : desk_.around(cell)) {
            if (outlook.is_unsure(other)) zero *= 1 - outlook.risks[other];
        }
        const Candidate candidate{chance * (1 + kZeroPromise * zero), cell};
        if (desk_.touches_number(cell)) {
            frontier.push_back(candidate);
            continue;
        }
        // Cells out of every number's reach differ only in how many neighbours they have.
        const auto is_like_it = [&](int other) {
            return outlook.risks[other] == outlook.risks[cell];
        };
        const Few& around = desk_.around(cell);
        if (relief_[cell] == 1 && std::all_of(around.begin(), around.end(), is_like_it)) {
            if (has_remote[around.size]) continue;
            has_remote[around.size] = true;
        }
        interior.push_back(candidate);
    }
    std::sort(interior.begin(), interior.end());
    interior.resize(std::min<size_t>(interior.size(), style_.interior_candidates));
    frontier.insert(frontier.end(), interior.begin(), interior.end());
    std::sort(frontier.begin(), frontier.end());
    frontier.resize(std::min<size_t>(frontier.size(), most));
    return frontier;
}

// A dead cell can show only one number, so opening it teaches nothing but that it was safe.
void Lookahead::find_dead_cells(const Outlook& outlook) {
    is_dead_.assign(desk_.area(), false);
    double safest = 0;
    for (const int cell : unsure_) safest = std::max(safest, safety(outlook.risks, cell));
    size_t dead = 0;
    for (const int cell : unsure_) {
        if (safety(outlook.risks, cell) < safest * style_.safety_margin * style_.safety_margin)
            continue;
        double expected = 0;
        bool sees_interior = false;
        for (const int other : desk_.around(cell)) {
            expected += outlook.risks[other];
            sees_interior |= outlook.is_unsure(other) && !desk_.touches_number(other);
        }
        if (sees_interior) continue;
        // Being safe pushes the cell's own risk onto its neighbours.
        Supposing supposing(desk_);
        supposing.that(cell,
                       uint8_t(std::min(8.0, std::floor(expected + outlook.risks[cell] + 0.5))));
        is_dead_[cell] =
            desk_.look(*budget_) && desk_.share_of(outlook) > 1 - outlook.risks[cell] - kRounding;
        dead += is_dead_[cell];
    }
    if (dead == unsure_.size()) is_dead_.assign(desk_.area(), false);
}

// What opening the cell is worth; if not more than `to_beat`, only an upper bound.
double Lookahead::open(const Outlook& outlook, int cell, int depth, double to_beat) {
    int fewest = 0, doubtful = 0;
    double expected = 0;
    for (const int other : desk_.around(cell)) {
        fewest += outlook.is_mine(other);
        doubtful += outlook.is_unsure(other);
        expected += outlook.risks[other];
    }
    // The likeliest numbers first, so that a poor cell is given up early.
    int numbers[9];
    for (int at = 0; at <= doubtful; ++at) {
        int place = at;
        for (; place > 0 &&
               std::abs(fewest + at - expected) < std::abs(numbers[place - 1] - expected);
             --place) {
            numbers[place] = numbers[place - 1];
        }
        numbers[place] = fewest + at;
    }

    double worth = 0, unseen = 1 - outlook.risks[cell];
    for (int at = 0; at <= doubtful && unseen > kRounding; ++at) {
        if (worth + unseen <= to_beat) return worth + unseen;
        Supposing supposing(desk_);
        supposing.that(cell, uint8_t(numbers[at]));
        if (!desk_.look(*budget_)) continue;
        const double chance = desk_.share_of(outlook);
        unseen -= chance;
        worth += chance * judge(chance < kWorthDepth ? 0 : depth - 1);
    }
    return worth;
}

// What the position that was last looked at is worth, searching `depth` more clicks.
double Lookahead::judge(int depth) {
    int safe_cell = kNoCell;
    const double glance = judge_at_a_glance(&safe_cell);
    if (depth == 0 || glance > 0.99) return glance;

    Outlook& outlook = outlooks_[depth];
    desk_.keep(outlook);
    double searched = 0;
    if (safe_cell != kNoCell) {
        searched = open(outlook, safe_cell, depth, 0);
    } else {
        for (const Candidate& candidate : candidates(outlook, style_.deeper_candidates)) {
            const double relief =
                safety(outlook.risks, candidate.cell) / (1 - outlook.risks[candidate.cell]);
            searched = std::max(searched,
                                relief * open(outlook, candidate.cell, depth, searched / relief));
        }
    }
    return searched == 0 ? glance : searched;
}

double Lookahead::judge_at_a_glance(int* safe_cell) const {
    const std::vector<Verdict>& verdicts = desk_.analyser.verdicts();
    const std::vector<double>& risks = desk_.analyser.probabilities();
    double safest = 0, second = 0, fizzles = 1;
    for (const int cell : unsure_) {
        if (verdicts[cell] == Verdict::Safe) {
            const auto is_unsure = [&](int other) { return verdicts[other] == Verdict::Unsure; };
            const Few& around = desk_.around(cell);
            const bool teaches = std::any_of(around.begin(), around.end(), is_unsure);
            fizzles *= teaches ? style_.fizzle : 1 - style_.idle_cell_worth;
            if (teaches) *safe_cell = cell;
        } else if (verdicts[cell] == Verdict::Unsure && !is_dead_[cell]) {
            const double chance = safety(risks, cell);
            second = std::max(second, std::min(safest, chance));
            safest = std::max(safest, chance);
        }
    }
    if (safest == 0) return 1;
    const double risk =
        1 - safest + (second > 0 ? style_.second_best_share * (safest - second) : 0);
    const double stuck = style_.stuck_value * (1 - risk) / (1 + style_.risk_weight * risk);
    return 1 - fizzles * (1 - stuck);
}

}  // namespace demine::bot
