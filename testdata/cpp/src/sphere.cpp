#include "sphere.hpp"

#include <cmath>

namespace tracer {

Sphere::Sphere(Vec3 centre, double radius) : centre_(centre), radius_(radius) {}

std::optional<double> Sphere::intersect(const Ray& ray) const {
    Vec3 offset = ray.origin - centre_;
    double half = offset.dot(ray.direction);
    double discriminant = half * half - offset.dot(offset) + radius_ * radius_;
    if (discriminant < 0) return std::nullopt;
    return -half - std::sqrt(discriminant);
}

}  // namespace tracer
