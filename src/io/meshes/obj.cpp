#include <fmt/compile.h>

#include <optional>

#include "face_groups.hpp"
#include "formats.hpp"
#include "materials.hpp"
#include "tilescape/surface/flat_faces.hpp"

namespace tilescape::meshes {
namespace {

namespace fs = std::filesystem;

/// The numbers of a surface's first `v` and `vn` lines, which count from 1 through the whole file.
struct Numbering {
  std::uint64_t position = 1;
  std::uint64_t normal = 1;

  void pass(const Surface& surface) {
    if (surface.empty()) return;
    position += surface.positions.size();
    normal += surface.shading != Shading::smooth ? surface.faces.size() : surface.normals.size();
  }
};

/// One surface's lines, but for `g` and `usemtl`, which depend on what came before.
struct ObjChunk {
  struct Run {
    FaceKind kind;
    /// Where its `f` lines start in `text`.
    std::size_t start;
  };

  fmt::memory_buffer text;
  std::vector<Run> runs;

  [[nodiscard]] std::string_view part(std::size_t start, std::size_t next_run) const {
    const std::size_t end = next_run < runs.size() ? runs[next_run].start : text.size();
    return {text.data() + start, end - start};
  }
};

void encode(const Surface& surface, const Grid& grid, Numbering first, FaceGrouper& grouper,
            ObjChunk& out) {
  out.text.clear();
  out.runs.clear();
  // Each line is formatted on the stack, which is much faster than growing `text` piece by piece.
  const auto print = [&out](auto format, auto... values) {
    char line[128];
    out.text.append(line, fmt::format_to(line, format, values...));
  };
  const auto print_normal = [&](vec3 normal) {
    print(FMT_COMPILE("vn {} {} {}\n"), normal.x, normal.y, normal.z);
  };

  // These are the fewest digits that read back as the same double.
  for (const vec3 position : surface.positions) {
    const dvec3 metres = grid.to_metres(surface.origin, position);
    print(FMT_COMPILE("v {} {} {}\n"), metres.x, metres.y, metres.z);
  }
  const bool tiled = surface.shading != Shading::smooth;
  const std::span<const FaceGroup> groups = grouper.group(surface);
  if (tiled) {
    for (const FaceGroup& group : groups) {
      for (const Face& face : group.faces) print_normal(flat_normal(surface, face));
    }
  } else {
    std::ranges::for_each(surface.normals, print_normal);
  }

  std::uint64_t face_number = 0;
  for (const FaceGroup& group : groups) {
    out.runs.push_back({group.kind, out.text.size()});
    for (const Face& face : group.faces) {
      out.text.push_back('f');
      for (unsigned corner = 0; corner < face.corners; ++corner) {
        const std::uint64_t vertex = surface.vertex(face, corner);
        print(FMT_COMPILE(" {}//{}"), first.position + vertex,
              first.normal + (tiled ? face_number : vertex));
      }
      out.text.push_back('\n');
      ++face_number;
    }
  }
}

/// Seeking flushes the text, and the write after it reports a full disk now.
Result<> write_through(OutputFile& file, std::string_view text) {
  return file.write(text).and_then([&] {
    file.seek(text.size());
    return file.write(std::string_view());
  });
}

class ObjWriter final : public MeshWriter {
 public:
  ObjWriter(OutputFile file, OutputFile library, const Grid& grid, const Look& look)
      : file_(std::move(file)),
        library_(std::move(library)),
        grid_(grid),
        water_(water_material(look.water)) {
    std::vector<Material> materials = look.materials;
    materials.push_back(*water_);
    names_ = obj_material_names(materials);
    for (std::size_t i = 0; i < look.materials.size(); ++i)
      library_text_ += mtl_text(materials[i], names_[i]);
  }

  Result<> add(std::span<const Surface> surfaces, Executor& executor) override {
    std::vector<Numbering> firsts;
    for (const Surface& surface : surfaces) {
      firsts.push_back(next_);
      next_.pass(surface);
    }
    groupers_.resize(executor.workers());
    return pipeline_.run(
        surfaces, executor,
        [&](std::size_t index, std::size_t worker, ObjChunk& chunk) {
          encode(surfaces[index], grid_, firsts[index], groupers_[worker], chunk);
        },
        [&](std::size_t /*index*/, const ObjChunk& chunk) { return store(chunk); });
  }

  /// The library goes to the disk first, so only its renaming can fail once the mesh is in place.
  Result<> finish(Executor& /*executor*/) override {
    Result<> written =
        write_through(library_, library_text_).and_then([&] { return file_.commit(); });
    if (!written) return written;
    Result<> committed = library_.commit();
    std::error_code ignored;
    if (!committed) fs::remove(file_.path(), ignored);
    return committed;
  }

 private:
  Result<> store(const ObjChunk& chunk) {
    Result<> result = file_.write(chunk.part(0, 0));
    for (std::size_t i = 0; result && i < chunk.runs.size(); ++i) {
      result = switch_to(chunk.runs[i].kind).and_then([&] {
        return file_.write(chunk.part(chunk.runs[i].start, i + 1));
      });
    }
    return result;
  }

  Result<> switch_to(FaceKind kind) {
    if (kind == current_) return {};
    const bool is_water = kind.role == Role::water;
    if (!is_water) {
      if (Result<> known = check_material(file_.path(), kind, names_.size() - 1); !known)
        return known;
    } else if (water_) {
      library_text_ += mtl_text(*water_, names_.back()) + "d 0.7\n";
      water_.reset();
    }
    std::string lines;
    if (!current_ || current_->role != kind.role)
      lines = fmt::format("g {}\n", role_name(kind.role));
    current_ = kind;
    return file_.write(
        fmt::format("{}usemtl {}\n", lines, is_water ? names_.back() : names_[kind.material]));
  }

  OutputFile file_;
  OutputFile library_;
  Grid grid_;
  /// The look's materials, and then water.
  std::vector<std::string> names_;
  std::string library_text_ = "# Tilescape materials. Kd is sRGB.\n";
  /// Until a face needs it and it joins the library.
  std::optional<Material> water_;
  Numbering next_;
  std::optional<FaceKind> current_;
  std::vector<FaceGrouper> groupers_;
  Pipeline<ObjChunk> pipeline_;
};

/// The name goes on one line of the mesh, so it may hold no control character.
std::string library_name(const fs::path& mesh) {
  std::string name = to_utf8(mesh.stem()) + ".mtl";
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, '_');
  return name;
}

}  // namespace

WriterResult open_obj(OutputFile file, const Grid& grid, const Look& look) {
  const std::string name = library_name(file.path());
  Result<OutputFile> library = OutputFile::create(file.path().parent_path() / from_utf8(name));
  if (!library) return fail(library.error());
  const Result<> started =
      file.write(fmt::format("# Tilescape terrain: metres, Y up\nmtllib {}\n", name));
  if (!started) return fail(started.error());
  return std::make_unique<ObjWriter>(std::move(file), std::move(*library), grid, look);
}

}  // namespace tilescape::meshes
