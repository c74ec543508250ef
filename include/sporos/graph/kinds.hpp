// The kinds of node, and the type that refers to a node of each.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

namespace Experimental {

/// What a node does. An Aggregate comes from `when_all`, and a Native one from the vendor's parameters. TypeErased is
/// the `node_kind` of a reference whose type does not say.
enum class GraphNodeKind : std::uint8_t { TypeErased, Root, Kernel, Aggregate, Host, Capture, Native };

struct TypeErasedTag {};

template <class Space, class Kind = TypeErasedTag, class Predecessor = TypeErasedTag>
class GraphNodeRef;

}  // namespace Experimental

namespace Impl {

using NodeKind = Kokkos::Experimental::GraphNodeKind;

template <NodeKind Kind>
struct NodeOfKind {};

template <class Tag>
inline constexpr NodeKind kind_named_by = NodeKind::TypeErased;
template <NodeKind Kind>
inline constexpr NodeKind kind_named_by<NodeOfKind<Kind>> = Kind;

/// In Kokkos 5 a node's type says its kind. In Kokkos 4 mode all nodes of a space have one type, so a variable can hold
/// any of them.
template <class Space, NodeKind Kind>
using NodeRef = Kokkos::Experimental::GraphNodeRef<
    Space, std::conditional_t<KOKKOS_VERSION_MAJOR >= 5, NodeOfKind<Kind>, Kokkos::Experimental::TypeErasedTag>>;

}  // namespace Impl
}  // namespace Kokkos
