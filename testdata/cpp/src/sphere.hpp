#pragma once

#include <optional>

#include "vec3.hpp"

namespace tracer {

class Shape {
public:
    virtual ~Shape() = default;
    virtual std::optional<double> intersect(const Ray& ray) const = 0;
};

class Sphere : public Shape {
public:
    Sphere(Vec3 centre, double radius);
    std::optional<double> intersect(const Ray& ray) const override;

private:
    Vec3 centre_;
    double radius_;
};

}  // namespace tracer
