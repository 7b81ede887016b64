#pragma once

namespace tracer {

struct Vec3 {
    double x, y, z;

    Vec3 operator-(const Vec3& o) const { return {x - o.x, y - o.y, z - o.z}; }
    double dot(const Vec3& o) const { return x * o.x + y * o.y + z * o.z; }
};

struct Ray {
    Vec3 origin, direction;
};

}  // namespace tracer
