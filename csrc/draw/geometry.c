/* Transforming vertices, and measuring what they cover. */
#include "draw/geometry.h"

#include <math.h>

enum {
    QUAD_VERTICES = 6
};

sfx_vertex sfx_vertex_of(const sfx_draw *draw, ptrdiff_t frame, int index)
{
    const double *in = sfx_at(draw->mesh, frame) + (ptrdiff_t)index * SFX_MESH_NUMBERS;
    const double *matrix = sfx_at(draw->transform, frame);
    return (sfx_vertex){
        .x = matrix[0] * in[0] + matrix[1] * in[1] + matrix[2],
        .y = matrix[3] * in[0] + matrix[4] * in[1] + matrix[5],
        .u = in[2],
        .v = in[3],
    };
}

static int within(double coordinate, int limit)
{
    return (int)fmin(fmax(coordinate, 0), limit);
}

sfx_bounds sfx_bounds_of(const sfx_draw *draw, ptrdiff_t frame, int width, int height)
{
    const sfx_material *material = draw->material;
    if (!material->follows_mesh) {
        return (sfx_bounds){.area = {0, 0, width, height}};
    }
    double left = INFINITY;
    double right = -INFINITY;
    double bottom = INFINITY;
    double top = -INFINITY;
    bool on_whole_pixels = true;
    for (int i = 0; i < draw->vertex_count; i++) {
        const sfx_vertex vertex = sfx_vertex_of(draw, frame, i);
        left = vertex.x < left ? vertex.x : left;
        right = vertex.x > right ? vertex.x : right;
        bottom = vertex.y < bottom ? vertex.y : bottom;
        top = vertex.y > top ? vertex.y : top;
        on_whole_pixels &= vertex.x == floor(vertex.x) && vertex.y == floor(vertex.y);
    }
    const double *matrix = sfx_at(draw->transform, frame);
    const bool is_upright_quad = /* only a quad's material is repeatable */
        material->repeatable && draw->vertex_count == QUAD_VERTICES && matrix[1] == 0 &&
        matrix[3] == 0;
    return (sfx_bounds){
        .area = {within(floor(left), width), height - within(ceil(top), height),
                 within(ceil(right), width), height - within(floor(bottom), height)},
        .filled =
            is_upright_quad && on_whole_pixels && !material->may_discard && !material->culled_face,
    };
}

sfx_uv_plane sfx_uv_plane_of(const sfx_draw *draw, ptrdiff_t frame)
{
    const sfx_vertex origin = sfx_vertex_of(draw, frame, 0);
    sfx_vertex edges[2];
    for (int i = 0; i < 2; i++) {
        const sfx_vertex end = sfx_vertex_of(draw, frame, i + 1);
        edges[i] =
            (sfx_vertex){end.x - origin.x, end.y - origin.y, end.u - origin.u, end.v - origin.v};
    }
    const sfx_vertex a = edges[0];
    const sfx_vertex b = edges[1];
    const double determinant = a.x * b.y - a.y * b.x;
    const double area = determinant == 0 ? INFINITY : determinant; /* then no pixel is drawn */
    const double du_dx = (a.u * b.y - b.u * a.y) / area;
    const double dv_dx = (a.v * b.y - b.v * a.y) / area;
    const double du_dy = (b.u * a.x - a.u * b.x) / area;
    const double dv_dy = (b.v * a.x - a.v * b.x) / area;
    const double dx = floor(origin.x) - origin.x;
    const double dy = floor(origin.y) - origin.y;
    return (sfx_uv_plane){
        .origin = {floor(origin.x), floor(origin.y), origin.u + dx * du_dx + dy * du_dy,
                   origin.v + dx * dv_dx + dy * dv_dy},
        .steps = {du_dx, dv_dx, du_dy, dv_dy},
    };
}

static bool is_near(double texels, double wanted)
{
    return fabs(texels - wanted) < 1e-9;
}

bool sfx_has_texel_for_pixel(const sfx_uv_plane *plane, int width, int height)
{
    for (int axis = 0; axis < 2; axis++) {
        const int side = axis ? height : width;
        const double corner = plane->origin[2 + axis] * side;
        const double with_x = fabs(plane->steps[axis] * side);
        const double with_y = fabs(plane->steps[2 + axis] * side);
        if (!is_near(corner, round(corner)) || !is_near(fmax(with_x, with_y), 1) ||
            !is_near(fmin(with_x, with_y), 0)) {
            return false;
        }
    }
    return true;
}
