// The time limit, and the way out for Ctrl-C. It can stop a search but never steer it.
#pragma once

#include <chrono>

#include "interrupt.hpp"

namespace demine::no_guess {

struct OutOfTime {};

class Watch {
public:
    explicit Watch(double seconds) : seconds_(seconds) {}

    void poll() {
        const double passed = std::chrono::duration<double>(Clock::now() - started_).count();
        if (passed > seconds_) throw OutOfTime{};
        if (passed < next_signals_) return;
        next_signals_ = passed + kSecondsBetweenSignals;
        check_signals();
    }

private:
    using Clock = std::chrono::steady_clock;
    // Looking for a signal takes the GIL.
    static constexpr double kSecondsBetweenSignals = 0.05;
    double seconds_;
    double next_signals_ = kSecondsBetweenSignals;
    Clock::time_point started_ = Clock::now();
};

}  // namespace demine::no_guess
