#pragma once

#include <ostream>
#include <vector>

namespace tracer {

class Image {
public:
    explicit Image(int side) : side_(side), pixels_(side * side) {}

    void set(int x, int y, double brightness) { pixels_[y * side_ + x] = brightness; }

    // Writes the pixels in the plain PGM format.
    void write(std::ostream& out) const {
        out << "P2 " << side_ << ' ' << side_ << " 255\n";
        for (double pixel : pixels_) out << static_cast<int>(pixel * 255) << '\n';
    }

private:
    int side_;
    std::vector<double> pixels_;
};

}  // namespace tracer
