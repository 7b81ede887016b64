#include "image.hpp"
#include "sphere.hpp"

namespace tracer {

Image render(const Shape& shape, int side) {
    Image picture(side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if (shape.intersect({{1.0 * x, 1.0 * y, 0}, {0, 0, 1}})) picture.set(x, y, 1);
    return picture;
}

}  // namespace tracer
