// What is saved to an HDF5 file loads again: Views, slabs, attributes and grids.
#include "support.hpp"
#include "view/own_layouts.hpp"

namespace {

using namespace test;
using Reals = std::vector<double>;

template <class Space>
using Left = Kokkos::View<double***, Kokkos::LayoutLeft, Space>;
template <class Space>
using Right = Kokkos::View<double***, Kokkos::LayoutRight, Space>;

SPACE_TEST(Hdf5, AnyLayoutLoadsWhatAnyOtherSaved) {
  const Folder folder;
  Hdf5Writer writer(folder.path);
  writer.save("left", coded<Left<Space>>({2, 3, 4}));
  writer.save("group/inner/right", typename Right<Space>::const_type(coded<Right<Space>>({2, 3, 4})));
  writer.save("interior", interior(coded<Left<Space>>({4, 5, 6}, {-1, -1, -1})));
  writer.commit();

  const Hdf5Reader file(folder.path);
  for (const char* name : {"left", "group/inner/right", "/interior"}) {
    EXPECT_EQ(file.extents(name), (Indices{2, 3, 4}));
    EXPECT_EQ(wrong_elements(file.load<Left<Space>>(name)), 0) << name;
    EXPECT_EQ(wrong_elements(file.load<Kokkos::View<const double* [3][4], Space>>(name)), 0) << name;
    EXPECT_EQ(wrong_elements(file.load<Kokkos::View<double***, Kokkos::LayoutStride, Space>>(name)), 0) << name;

    const auto with_ghosts = coded<Right<Space>>({4, 5, 6}, {-1, -1, -1});
    Kokkos::deep_copy(interior(with_ghosts), 0.5);
    file.load(name, interior(with_ghosts));
    EXPECT_EQ(wrong_elements(with_ghosts, {-1, -1, -1}), 0) << name;
  }
  EXPECT_EQ(file.load<Left<Space>>("left").label(), "left");
  EXPECT_TRUE(file.has("group/inner") && file.has("left"));
  EXPECT_FALSE(file.has("group/left") || file.has("none/left") || file.has("left/left"));
}

SPACE_TEST(Hdf5, SavingWaitsForKernels) {
  const Folder folder;
  const Kokkos::View<double*, Space> squares("squares", 4);
  Hdf5Writer writer(folder.path);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 4), KOKKOS_LAMBDA(int i) { squares(i) = i * i; });
  writer.save("squares", squares);
  writer.commit();
  EXPECT_EQ(to_vector(Hdf5Reader(folder.path).load<Kokkos::View<double*, Space>>("squares")), (Reals{0, 1, 4, 9}));
}

/// The array has several chunks along each dimension, and no slab ends where a chunk does.
SPACE_TEST(Hdf5, SlabsLoadInAnotherDivision) {
  const Folder folder;
  const Indices all{85, 83, 81};
  Hdf5Writer writer(folder.path);
  writer.save("u", coded<Left<Space>>({85, 83, 51}, {0, 0, 30}), {all, {0, 0, 30}});
  writer.save("u", Left<Space>(), {all, {85, 0, 0}});
  writer.save("u", coded<Right<Space>>({50, 83, 30}), {all, {0, 0, 0}});
  writer.save("u", interior(coded<Left<Space>>({37, 85, 32}, {49, -1, -1})), {all, {50, 0, 0}});
  writer.commit();

  const Hdf5Reader file(folder.path);
  EXPECT_EQ(wrong_elements(file.load<HostBlock>("u")), 0);
  const Left<Space> part("part", 20, 70, 30);
  file.load("u", part, {all, {40, 13, 25}});
  EXPECT_EQ(wrong_elements(part, {40, 13, 25}), 0);
  EXPECT_NO_THROW(file.load("u", Left<Space>(), {all, {85, 0, 0}}));
}

SPACE_TEST(Hdf5, RanksZeroAndEightAndNoElements) {
  using Single = Kokkos::View<double, Space>;
  using Eight = Kokkos::View<double********, Kokkos::LayoutLeft, Space>;
  const Folder folder;
  const Single single("single");
  const Eight eight("eight", 2, 1, 1, 1, 1, 1, 1, 3);
  Kokkos::deep_copy(single, 2.5);
  Kokkos::deep_copy(Kokkos::subview(eight, 1, 0, 0, 0, 0, 0, 0, 0), 7);
  Hdf5Writer writer(folder.path);
  writer.save("single", single);
  writer.save("eight", eight);
  writer.save("empty", Left<Space>("empty", 3, 0, 2));
  writer.commit();

  const Hdf5Reader file(folder.path);
  EXPECT_EQ(on_host(file.load<Single>("single"))(), 2.5);
  const auto rows = file.load<Kokkos::View<double********, Kokkos::LayoutRight, Kokkos::HostSpace>>("eight");
  EXPECT_EQ(Reals(rows.data(), rows.data() + rows.size()), (Reals{0, 0, 0, 7, 0, 0}));
  const auto empty = file.load<Left<Space>>("empty");
  EXPECT_EQ((Indices{empty.extent_int(0), empty.extent_int(1), empty.extent_int(2)}), (Indices{3, 0, 2}));
}

SPACE_TEST(Hdf5, OffsetViewsKeepTheirFirstIndices) {
  using Offset = Kokkos::Experimental::OffsetView<double***, Kokkos::LayoutLeft, Space>;
  const Folder folder;
  const Offset saved(coded<Left<Space>>({2, 3, 4}), {-1, 0, 5});
  Hdf5Writer writer(folder.path);
  writer.save("offset", saved);
  writer.save("slab", saved, {{2, 3, 4}, {0, 0, 0}});
  writer.commit();

  const Hdf5Reader file(folder.path);
  const auto loaded = file.load<Offset>("offset");
  EXPECT_EQ((Indices{loaded.begin(0), loaded.begin(1), loaded.begin(2)}), (Indices{-1, 0, 5}));
  EXPECT_EQ(wrong_elements(loaded.view()), 0);
  EXPECT_EQ(file.load<Offset>("slab").begin(2), 0);

  const Offset same("same", {-1, 0}, {0, 2}, {5, 8});
  file.load("offset", same);
  EXPECT_EQ(wrong_elements(same.view()), 0);
  const Offset shifted("shifted", {0, 1}, {0, 2}, {5, 8});
  EXPECT_ERROR(file.load("offset", shifted), "(-1, 0, 5)", "\"shifted\" are (0, 0, 5)");
  file.load("offset", shifted, {{2, 3, 4}, {0, 0, 0}});
  EXPECT_EQ(wrong_elements(shifted.view()), 0);
}

TEST(Hdf5, AProgramsOwnLayout) {
  const Folder folder;
  const Kokkos::View<double*, Backwards> saved("saved", 3);
  Kokkos::deep_copy(saved, to_view<Kokkos::HostSpace>(Reals{1, 2, 3}));
  Hdf5Writer writer(folder.path);
  writer.save("u", saved);
  writer.commit();

  const Hdf5Reader file(folder.path);
  const auto plain = file.load<Kokkos::View<double*, Kokkos::HostSpace>>("u");
  EXPECT_EQ(to_vector(plain), (Reals{1, 2, 3}));
  const Kokkos::View<double*, Backwards> loaded("loaded", 2);
  file.load("u", loaded, {{3}, {1}});
  EXPECT_EQ(to_vector(loaded), (Reals{2, 3}));
}

TEST(Hdf5, Attributes) {
  const Folder folder;
  const Reals many(20'000, 0.1);
  Hdf5Writer writer(folder.path);
  writer.save("mesh/u", coded({1, 1, 1}));
  writer.save_attribute("time", 0.1);
  writer.save_attribute("seed", UINT64_MAX);
  writer.save_attribute("shift", Kokkos::complex<float>(1, -2));
  writer.save_attribute("mesh/periodic", std::vector<bool>{true, false});
  writer.save_attribute("mesh/u/units", "µm/s ");
  writer.save_attribute("new/group/note", std::string());
  writer.save_attribute("none", Reals());
  writer.save_attribute("many", many);
  writer.commit();

  const Hdf5Reader file(folder.path);
  EXPECT_EQ(file.load_attribute<double>("time"), 0.1);
  EXPECT_EQ(file.load_attribute<std::uint64_t>("/seed"), UINT64_MAX);
  EXPECT_EQ(file.load_attribute<Kokkos::complex<float>>("shift"), Kokkos::complex<float>(1, -2));
  EXPECT_EQ(file.load_attribute<std::vector<bool>>("mesh/periodic"), (std::vector<bool>{true, false}));
  EXPECT_EQ(file.load_attribute<std::string>("mesh/u/units"), "µm/s ");
  EXPECT_EQ(file.load_attribute<std::string>("new/group/note"), "");
  EXPECT_EQ(file.load_attribute<Reals>("none"), Reals());
  EXPECT_EQ(file.load_attribute<Reals>("many"), many);
  EXPECT_TRUE(file.has_attribute("time") && file.has_attribute("mesh/u/units"));
  EXPECT_FALSE(file.has_attribute("units") || file.has_attribute("none/units") || file.has_attribute("mesh"));
}

TEST(Hdf5, AttributesConvertOnlyIfTheValueStays) {
  const Folder folder;
  Hdf5Writer writer(folder.path);
  writer.save_attribute("small", std::int64_t{-3});
  writer.save_attribute("odd", (std::int64_t{1} << 53) + 1);
  writer.save_attribute("list", Reals{2, 0.5});
  writer.save_attribute("tenth", 0.1);
  writer.save_attribute("text", "7");
  writer.save_attribute("largest", INT32_MAX);
  writer.save_attribute("beyond", 0x1p63);
  writer.save_attribute("unknown", NAN);
  writer.commit();

  const Hdf5Reader file(folder.path);
  EXPECT_EQ(file.load_attribute<int>("small"), -3);
  EXPECT_EQ(file.load_attribute<double>("small"), -3);
  EXPECT_EQ(file.load_attribute<std::vector<float>>("list"), (std::vector<float>{2, 0.5}));
  EXPECT_ERROR(file.load_attribute<unsigned>("small"), folder.path, "\"small\"", "int64 -3", "uint32 would change");
  EXPECT_ERROR(file.load_attribute<float>("largest"), "would change");
  EXPECT_ERROR(file.load_attribute<std::int64_t>("beyond"), "would change");
  EXPECT_ERROR(file.load_attribute<int>("unknown"), "would change");
  EXPECT_TRUE(std::isnan(file.load_attribute<double>("unknown")));
  EXPECT_ERROR(file.load_attribute<int>("odd"), "would change");
  EXPECT_ERROR(file.load_attribute<double>("odd"), "would change");
  EXPECT_ERROR(file.load_attribute<float>("tenth"), "would change");
  EXPECT_ERROR(file.load_attribute<Indices>("list"), "would change");
  EXPECT_ERROR(file.load_attribute<double>("list"), "extents (2), but one value");
  EXPECT_ERROR(file.load_attribute<bool>("small"), "holds int64, but bool");
  EXPECT_ERROR(file.load_attribute<int>("text"), "holds text, but int32");
  EXPECT_ERROR(file.load_attribute<std::string>("tenth"), "holds float64, but text");
}

SPACE_TEST(Hdf5, FieldsOfAGrid) {
  const Folder folder;
  const Indices all{70, 60, 50};
  Hdf5Writer writer(folder.path);
  writer.save_grid({all, {1, 2, 3}, {0.5, 0.25, 0.125}});
  writer.save_field("u", coded<Right<Space>>({30, 60, 50}), {all, {0, 0, 0}});
  writer.save_field("u", coded<Left<Space>>({40, 60, 50}, {30, 0, 0}), {all, {30, 0, 0}});
  writer.commit();

  const Hdf5Reader file(folder.path);
  const auto [extents, origin, spacing] = file.load_grid();
  EXPECT_EQ(extents, all);
  EXPECT_EQ(origin, (Reals{1, 2, 3}));
  EXPECT_EQ(spacing, (Reals{0.5, 0.25, 0.125}));
  EXPECT_EQ(file.load<HostBlock>("VTKHDF/PointData/u")(1, 2, 3), code_of(3, 2, 1));
  const Right<Space> part("part", 62, 12, 22);
  file.load_field("u", interior(part), {all, {5, 50, 20}});
  EXPECT_EQ(wrong_elements(interior(part), {5, 50, 20}), 0);
}

TEST(Hdf5, AFlatFieldWithComponents) {
  const Folder folder;
  Hdf5Writer writer(folder.path);
  writer.save_grid({{5, 4}, {1, 2}, {3, 4}});
  writer.save_field("wind", coded({5, 1, 3}), {{5, 4}, {0, 0}});
  writer.save_field("wind", coded({5, 3, 3}, {0, 1, 0}), {{5, 4, 3}, {0, 1, 0}});
  writer.commit();

  const Hdf5Reader file(folder.path);
  EXPECT_EQ(file.load_grid().extents, (Indices{5, 4}));
  EXPECT_EQ(file.load_grid().spacing, (Reals{3, 4}));
  const HostBlock part("part", 2, 4, 3);
  file.load_field("wind", part, {{5, 4}, {3, 0}});
  EXPECT_EQ(wrong_elements(part, {3, 0, 0}), 0);
}

/// Users have files like this one. It is never written anew.
TEST(Hdf5, AFileOfTheFirstReleaseLoads) {
  const Hdf5Reader file(std::filesystem::path(__FILE__).replace_filename("first_release.hdf").string());
  const auto offset = file.load<Kokkos::Experimental::OffsetView<double***, Kokkos::HostSpace>>("group/offset");
  EXPECT_EQ(offset(0, 2, 8), code_of(1, 2, 3));
  EXPECT_EQ(wrong_elements(offset.view()), 0);
  EXPECT_EQ(file.load_attribute<double>("time"), 0.1);
  EXPECT_EQ(file.load_attribute<std::string>("group/offset/units"), "µm");
  EXPECT_EQ(file.load_attribute<std::vector<bool>>("periodic"), (std::vector<bool>{true, false}));
  EXPECT_EQ(file.load_attribute<Kokkos::complex<double>>("shift"), Kokkos::complex<double>(1, -2));

  const auto [extents, origin, spacing] = file.load_grid();
  EXPECT_EQ(extents, (Indices{4, 3}));
  EXPECT_EQ(origin, (Reals{1, 2}));
  EXPECT_EQ(spacing, (Reals{0.5, 0.25}));
  const HostBlock wind("wind", 4, 3, 2);
  file.load_field("wind", wind);
  EXPECT_EQ(wrong_elements(wind), 0);
}

}  // namespace
