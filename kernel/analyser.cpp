#include "analyser.hpp"

namespace demine {
namespace {

constexpr int64_t kStepsPerCell = 8;
constexpr size_t kBytesPerCell = 32;
constexpr size_t kKeptBytes = size_t(4) << 20;
// A double spans 2^-1022 to 2^1023; the rest is room for factors of up to a million cells.
constexpr int64_t kDoubleBits = 980;

}  // namespace

Outcome Analyser::analyse(const Board& board, Budget& budget) {
    shrink();
    memory_ = Memory();
    // Until the analysis has ended, its buffers may be of any size.
    buffered_bytes_ = SIZE_MAX;
    try {
        const Outcome outcome = solve(board, budget);
        buffered_bytes_ = memory_.taken();
        return outcome;
    } catch (const OverBudget&) {
        return Outcome::OverBudget;
    }
}

void Analyser::shrink() {
    if (buffered_bytes_ <= kKeptBytes) return;
    frontier_ = Frontier();
    trellis_ = Trellis();
    weigher_ = Weigher<double>();
    wide_weigher_ = Weigher<Wide>();
    verdicts_ = std::vector<Verdict>();
    probabilities_ = std::vector<double>();
    buffered_bytes_ = 0;
}

Outcome Analyser::solve(const Board& board, Budget& budget) {
    budget.spend(kStepsPerCell * board.rows * board.cols);
    memory_.take(kBytesPerCell * board.rows * board.cols);
    if (!frontier_.build(board)) {
        culprit_ = frontier_.culprit;
        return Outcome::NumbersConflict;
    }
    if (!trellis_.build(frontier_, budget, memory_)) {
        culprit_ = trellis_.culprit;
        return Outcome::NumbersConflict;
    }
    fewest_ = most_ = 0;
    for (int which = 0; which < frontier_.components(); ++which) {
        const State& end = trellis_.end_of(which);
        fewest_ += end.fewest;
        most_ += end.fewest + end.counts - 1;
    }

    // No count of layouts passes 2^cells, so these bits bound every weight from both sides.
    const int64_t bits = weigh_interior(board) + frontier_.grouped_cells;
    const Total total{board.mines == kAnyTotal, board.mines - frontier_.settled_mines, fewest_,
                      interior_weights_};
    odds_.resize(frontier_.groups.size() + 1);
    const bool has_layout =
        bits < kDoubleBits
            ? weigher_.weigh(frontier_, trellis_, total, budget, memory_, odds_)
            : wide_weigher_.weigh(frontier_, trellis_, total, budget, memory_, odds_);
    if (!has_layout) return Outcome::TotalConflicts;
    whole_ = bits < kDoubleBits ? weigher_.whole() : wide_weigher_.whole();
    most_inside_ = std::min(total.mines - fewest_, frontier_.interior_cells);
    write_cells(board);
    return Outcome::Solved;
}

Wide Analyser::layouts() {
    const int cells = frontier_.interior_cells;
    if (factorials_.empty()) factorials_ = inverse_factorials_ = {Wide(1)};
    for (int next = int(factorials_.size()); next <= cells; ++next) {
        factorials_.push_back(factorials_.back() * Wide(next));
        inverse_factorials_.push_back(inverse_factorials_.back() * Wide(1.0 / next));
    }
    return whole_ * factorials_[cells] * inverse_factorials_[most_inside_] *
           inverse_factorials_[cells - most_inside_];
}

// Weighs each count of mines in the groups, and returns how many bits from 1 the weights stray.
int64_t Analyser::weigh_interior(const Board& board) {
    const bool is_free = board.mines == kAnyTotal;
    interior_weights_.assign(most_ - fewest_ + (is_free ? 2 : 1), Wide());
    Wide weight(1);
    int64_t bits = 0;
    for (size_t held = 0; held < interior_weights_.size(); ++held) {
        const int inside = board.mines - frontier_.settled_mines - fewest_ - int(held);
        if (!is_free && (inside < 0 || inside > frontier_.interior_cells)) continue;
        interior_weights_[held] = weight;
        bits = std::max(bits, std::abs(weight.log2()));
        // C(cells, inside - 1) over C(cells, inside).
        const double ratio = double(inside) / (frontier_.interior_cells - inside + 1);
        weight = weight * Wide(is_free ? board.odds : ratio);
    }
    return bits;
}

void Analyser::write_cells(const Board& board) {
    verdicts_.resize(size_t(board.rows) * board.cols);
    probabilities_.resize(verdicts_.size());
    Verdict* verdict = verdicts_.data();
    double* probability = probabilities_.data();
    const Odds interior = odds_.back();
    for (int row = 0; row < board.rows; ++row) {
        const Verdict* settled = frontier_.settled_row(row);
        const int* groups = frontier_.group_row(row);
        for (int col = 0; col < board.cols; ++col) {
            Odds odds{settled[col], settled[col] == Verdict::Mine ? 1.0 : 0.0};
            if (settled[col] == Verdict::Unsure) {
                odds = groups[col] == Frontier::kInterior ? interior : odds_[groups[col]];
            }
            *verdict++ = odds.verdict;
            *probability++ = odds.probability;
        }
    }
}

}  // namespace demine
