#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "raster.hpp"
#include "text.hpp"

namespace tilescape::rasters {
namespace {

class MemoryStream final : public Imf::IStream {
 public:
  explicit MemoryStream(std::string_view bytes) : Imf::IStream("EXR"), bytes_(bytes) {}

  bool read(char* out, int count) override {
    if (count < 0 || place_ > bytes_.size() || bytes_.size() - place_ < std::size_t(count)) {
      throw Iex::InputExc("It ends early.");
    }
    std::memcpy(out, bytes_.data() + place_, count);
    place_ += count;
    return place_ < bytes_.size();
  }
  std::uint64_t tellg() override { return place_; }
  void seekg(std::uint64_t place) override { place_ = place; }

 private:
  std::string_view bytes_;
  std::uint64_t place_ = 0;
};

/// The likeliest to hold heights come first, and alpha last.
std::vector<std::string> ranked_channels(const Imf::Header& header) {
  std::vector<std::string> names;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    names.emplace_back(channel.name());
  }
  std::ranges::stable_sort(names, {}, [](const std::string& name) {
    constexpr auto likeliest =
        std::to_array<std::string_view>({"height", "elevation", "h", "y", "r", "g", "b", "z"});
    const std::string last_part = lower_case(name.substr(name.rfind('.') + 1));
    return std::ranges::find(likeliest, last_part) - likeliest.begin() + (last_part == "a" ? 1 : 0);
  });
  return names;
}

/// Reads in strips, so that a header's false size costs no memory.
std::vector<float> read_channel(Imf::InputFile& file, const std::string& name, ivec2 size) {
  constexpr int strip = 256;
  const Imath::Box2i window = file.header().dataWindow();
  std::vector<float> samples;
  samples.reserve(sample_count(size));
  Imf::FrameBuffer buffer;
  buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, samples.data(), window));
  file.setFrameBuffer(buffer);
  for (int row = 0; row < size.y; row += strip) {
    const int end = std::min(row + strip, size.y);
    samples.resize(sample_count({size.x, end}));
    file.readPixels(window.min.y + row, window.min.y + end - 1);
  }
  return samples;
}

/// From the header alone, for opening the file allocates by its size.
Result<ivec2> size_of(std::string_view bytes) {
  if (bytes.size() < 8 || !bytes.starts_with("\x76\x2F\x31\x01")) {
    return damaged("valid EXR file", "it has no header");
  }
  MemoryStream stream(bytes.substr(8));
  int version = static_cast<std::uint8_t>(bytes[4]) | static_cast<std::uint8_t>(bytes[5]) << 8;
  Imf::Header header;
  header.readFrom(stream, version);
  const Imath::Box2i window = header.dataWindow();
  return checked_size(1.0 + window.max.x - window.min.x, 1.0 + window.max.y - window.min.y);
}

Result<Raster> read_exr(std::string_view bytes) {
  const auto size = size_of(bytes);
  if (!size) return fail(size.error());
  MemoryStream stream(bytes);
  Imf::InputFile file(stream);
  const std::vector<std::string> names = ranked_channels(file.header());
  if (names.empty()) return damaged("valid EXR file", "it has no channels");

  Raster raster{.format = "EXR", .size = *size, .has_unit = false};
  std::string chosen;
  for (const std::string& name : names) {
    std::vector<float> samples = read_channel(file, name, *size);
    const bool varies = std::ranges::adjacent_find(samples, std::not_equal_to()) != samples.end();
    if (varies || raster.samples.empty()) {
      raster.samples = std::move(samples);
      chosen = name;
    }
    if (varies) break;
  }
  if (names.size() > 1) {
    raster.notes.push_back(
        fmt::format("Of its {} channels, {} is read as the height", names.size(), excerpt(chosen)));
  }
  return raster;
}

}  // namespace

Result<Raster> decode_exr(const Source& source, const HeightmapOptions& /*options*/) {
  try {
    return read_exr(source.bytes);
  } catch (const Iex::BaseExc& error) {
    return damaged("valid EXR file", error.what());
  }
}

}  // namespace tilescape::rasters
