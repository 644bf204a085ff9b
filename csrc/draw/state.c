/* The program, the fixed state and the vertices of a draw. */
#include "draw/state.h"

#include <stdlib.h>

#include "draw/geometry.h"
#include "draw/inputs.h"
#include "pixels/alpha.h"
#include "platform/memory.h"

enum {
    CACHED_PIXELS = 1 << 19
};

typedef struct {
    GLfloat position[2], uv[2], corner[2];
} packed_vertex;

/* GL reads these while it draws. The context's lock guards them. */
static packed_vertex *vertices;
static int vertex_capacity;

/* llvmpipe compiles an unblended shader twice: once more for blocks that it fills without reading
 * them. A logic op that only copies spares that. The reading costs nothing in a target that stays
 * in the cache, so the second form waits until large ones have lost what compiling it would take.
 */
static bool spares_second_form(const sfx_material *material)
{
    static const double PIXELS_FOR_EACH_NS = 1 << 22; /* a slow shader is slow to compile too */
    return material->program->uncached_pixels < PIXELS_FOR_EACH_NS * material->pixel_ns;
}

sfx_status sfx_state_begin(const sfx_draw *draw, const sfx_workspace *workspace, bool blends,
                           bool has_depth)
{
    const sfx_material *material = draw->material;
    SFX_TRY(sfx_program_use(material->program));
    SFX_TRY(sfx_inputs_bind_textures(draw, workspace));
    (!blends && spares_second_form(material) ? glEnable : glDisable)(GL_COLOR_LOGIC_OP);
    (blends ? glEnable : glDisable)(GL_BLEND);
    if (blends) {
        const sfx_blend blend = material->blend;
        glBlendFuncSeparate(blend.source, blend.destination, blend.source_alpha,
                            blend.destination_alpha);
        glBlendEquationSeparate(blend.equation, blend.alpha_equation);
    }
    const bool tests_depth = material->depth_test && has_depth;
    (tests_depth ? glEnable : glDisable)(GL_DEPTH_TEST);
    if (tests_depth) {
        glDepthFunc(material->depth_test);
        glDepthMask(material->writes_depth);
    }
    (material->culled_face ? glEnable : glDisable)(GL_CULL_FACE);
    if (material->culled_face) {
        glCullFace(material->culled_face);
    }
    return SFX_OK;
}

uint32_t sfx_color_of(const sfx_draw *draw, ptrdiff_t frame)
{
    return sfx_vertex_color(sfx_at(draw->tint, frame), *sfx_at(draw->opacity, frame),
                            draw->material->premultiplies_color);
}

static void point_attribute(GLuint location, const GLfloat *first)
{
    glVertexAttribPointer(location, 2, GL_FLOAT, GL_FALSE, sizeof(packed_vertex), first);
    glEnableVertexAttribArray(location);
}

static sfx_status send_vertices(const sfx_draw *draw, ptrdiff_t frame)
{
    static const GLfloat corners[3][2] = {{-1, -1}, {3, -1}, {-1, 3}};
    if (draw->vertex_count > vertex_capacity) {
        const size_t bytes = (size_t)draw->vertex_count * sizeof *vertices;
        packed_vertex *grown = realloc(vertices, bytes);
        if (!grown) {
            return sfx_out_of_memory(bytes);
        }
        vertices = grown;
        vertex_capacity = draw->vertex_count;
    }
    for (int i = 0; i < draw->vertex_count; i++) {
        const sfx_vertex vertex = sfx_vertex_of(draw, frame, i);
        vertices[i] = (packed_vertex){
            .position = {(GLfloat)vertex.x, (GLfloat)vertex.y},
            .uv = {(GLfloat)vertex.u, (GLfloat)vertex.v},
            .corner = {corners[i % 3][0], corners[i % 3][1]},
        };
    }
    point_attribute(SFX_POSITION, vertices->position);
    point_attribute(SFX_UV, vertices->uv);
    point_attribute(SFX_CORNER, vertices->corner);
    return SFX_OK;
}

static void send_screen(const sfx_screen *screen)
{
    const int up = screen->top_row_first ? -1 : 1;
    const int bottom_edge = screen->top_row_first ? screen->y + screen->height : screen->y;
    glViewport(screen->x, screen->y, screen->width, screen->height);
    glFrontFace(screen->top_row_first ? GL_CW : GL_CCW);
    glVertexAttrib4f(SFX_VIEW, (GLfloat)-screen->x, (GLfloat)(-up * bottom_edge), (GLfloat)up,
                     screen->straightens);
    glVertexAttrib1f(SFX_TURN_BUDGET, (GLfloat)screen->turn_budget);
}

static void send_uv_plane(const sfx_uv_plane *plane)
{
    const double *origin = plane->origin;
    const double *steps = plane->steps;
    glVertexAttrib4f(SFX_UV_ORIGIN, (GLfloat)origin[0], (GLfloat)origin[1], (GLfloat)origin[2],
                     (GLfloat)origin[3]);
    glVertexAttrib4f(SFX_UV_STEPS, (GLfloat)steps[0], (GLfloat)steps[1], (GLfloat)steps[2],
                     (GLfloat)steps[3]);
}

sfx_status sfx_state_set_frame(const sfx_draw *draw, const sfx_workspace *workspace,
                               ptrdiff_t frame, const sfx_screen *screen)
{
    const sfx_uv_plane plane = sfx_uv_plane_of(draw, frame);
    SFX_TRY(sfx_inputs_send_frame(draw, workspace, frame, &plane));
    SFX_TRY(send_vertices(draw, frame));
    send_screen(screen);
    send_uv_plane(&plane);
    const int pixels = screen->width * screen->height;
    draw->material->program->uncached_pixels += pixels > CACHED_PIXELS ? pixels : 0;
    GLfloat color[4];
    sfx_to_floats(sfx_color_of(draw, frame), color);
    glVertexAttrib4fv(SFX_COLOR, color);
    return SFX_OK;
}

void sfx_state_draw(int vertex_count, sfx_rect area)
{
    if (!sfx_is_empty(area)) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.left, area.top, sfx_width(area), sfx_height(area));
        glDrawArrays(GL_TRIANGLES, 0, vertex_count);
        sfx_counted.draws++;
        sfx_counted.pixels_shaded += (long long)sfx_width(area) * sfx_height(area);
    }
}
