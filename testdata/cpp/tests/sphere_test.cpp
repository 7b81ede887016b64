#include "../src/sphere.hpp"

#include <cassert>

int main() {
    tracer::Sphere ball({0, 0, 5}, 1);
    assert(ball.intersect({{0, 0, 0}, {0, 0, 1}}) == 4);
}
