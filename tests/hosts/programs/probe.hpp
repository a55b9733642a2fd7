// Calls an export with each argument spoiled in each way that its type allows, and then with none spoiled.

#include <algorithm>
#include <cstring>
#include <iostream>
#include <limits>
#include <memory>
#include <tuple>

#include <matter.hpp>

namespace probing {

constexpr double NOT_FINITE[] = {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(),
                                 -std::numeric_limits<double>::infinity()};
constexpr uint32_t UNKNOWN[] = {999, 0xffffffff};
constexpr size_t OUTPUT_BYTES = 1 << 18, MOST_OUTPUTS = 3;
constexpr uint8_t UNTOUCHED = 0xa5;

// An output, or a buffer.
constexpr struct Out {} OUT;
// The capacity of a buffer. With a number, that is exactly what the call needs.
struct Room {
    size_t needed = 0;
};
// A struct_size, as a later release would give it.
constexpr struct Size {} SIZE;
// A constant or a flag.
struct Choice {
    uint32_t good;
};
// A pointer that may be NULL.
template <class T> struct Optional {
    const T *good;
};
template <class T> Optional(const T *) -> Optional<T>;
// The contents of a file.
struct Contents {
    const matter::Bytes &good;
    MatterStatus refusal;
};
// Any other value that has a wrong form.
template <class T> struct Either {
    T good, bad;
    MatterStatus refusal = MATTER_ERROR_ARGUMENT;
};
template <class T> Either(T, T) -> Either<T>;
template <class T> Either(T, T, MatterStatus) -> Either<T>;

template <class T> struct Spoiled {
    T value;
    MatterStatus refusal;
    const char *fault;
};

template <class T> struct Argument {
    T good;
    std::vector<Spoiled<T>> bad;
};

alignas(16) inline uint8_t outputs[MOST_OUTPUTS][OUTPUT_BYTES];
inline std::vector<std::shared_ptr<const void>> kept;
inline size_t outputs_used, refusals, faults;

template <class T> const T *keep(T value) {
    return static_cast<const T *>(kept.emplace_back(std::make_shared<T>(std::move(value))).get());
}

template <class T> struct Fields {
    std::vector<uint32_t T::*> choices;
    std::vector<double T::*> doubles;
    std::vector<float T::*> floats;
};

// What may be spoiled in a struct that starts with its size.
template <class T> Fields<T> fields() { return {}; }

template <class T, class = void> constexpr bool HAS_SIZE = false;
template <class T> constexpr bool HAS_SIZE<T, std::void_t<decltype(T::struct_size)>> = true;
// The size at which a struct was first released, which is the least that a call accepts.
template <class T> constexpr uint32_t FIRST_SIZE = sizeof(T);
template <> constexpr uint32_t FIRST_SIZE<MatterSimulationOptions> = 8;
template <> constexpr uint32_t FIRST_SIZE<MatterPaint> = 48;
template <class T, class = void> constexpr bool IS_HANDLE = false;
template <class T> constexpr bool IS_HANDLE<T, std::void_t<decltype(T::id)>> = true;

template <class T> std::vector<T> spoiled_copies(const T &good) {
    std::vector<T> copies;
    if constexpr (HAS_SIZE<T>) {
        for (uint32_t size : {0u, FIRST_SIZE<T> - 4, 1u << 30}) copies.emplace_back(good).struct_size = size;
        const Fields<T> all = fields<T>();
        for (uint32_t value : UNKNOWN) {
            for (auto field : all.choices) copies.emplace_back(good).*field = value;
        }
        for (double value : NOT_FINITE) {
            for (auto field : all.doubles) copies.emplace_back(good).*field = value;
            for (auto field : all.floats) copies.emplace_back(good).*field = float(value);
        }
    } else if constexpr (alignof(T) == alignof(float) && std::is_class_v<T> && !std::is_same_v<T, MatterRect>) {
        // The elements of a batch, whose every word is a float or a small number. Any four words are a rectangle.
        for (size_t at = 0; at < sizeof(T); at += sizeof(float)) {
            const float value = float(NOT_FINITE[at % 3]);
            std::memcpy(reinterpret_cast<char *>(&copies.emplace_back(good)) + at, &value, sizeof value);
        }
    }
    return copies;
}

template <class Pointer> Argument<Pointer> pointer(Pointer good, bool may_be_null = false) {
    Argument<Pointer> made{good, {}};
    if (!may_be_null) made.bad.push_back({nullptr, MATTER_ERROR_ARGUMENT, "NULL"});
    if (alignof(decltype(*good)) > 1) {
        made.bad.push_back({Pointer(uintptr_t(good) + 1), MATTER_ERROR_ARGUMENT, "misaligned"});
    }
    return made;
}

template <class T> Argument<const T *> input(const T *good, bool may_be_null) {
    Argument<const T *> made = pointer(good, may_be_null);
    for (const T &copy : spoiled_copies(*good)) made.bad.push_back({keep(copy), MATTER_ERROR_ARGUMENT, "a bad field"});
    return made;
}

// Handles that are alive, of two kinds, and one that is not.
inline uint64_t alive[2], stale;

template <class Handle> Argument<Handle> handle(Handle good) {
    const uint64_t other_kind = alive[std::is_same_v<Handle, MatterCatalog>];
    return {good,
            {{{0}, MATTER_ERROR_HANDLE, "null"},
             {{stale}, MATTER_ERROR_HANDLE, "stale"},
             {{good.id + (uint64_t(1) << 32)}, MATTER_ERROR_HANDLE, "another generation"},
             {{~uint64_t(0)}, MATTER_ERROR_HANDLE, "never made"},
             {{other_kind}, MATTER_ERROR_HANDLE, "another kind"}}};
}

template <class T, class Given> Argument<T> argument(const Given &given) {
    constexpr MatterStatus ARGUMENT = MATTER_ERROR_ARGUMENT;
    if constexpr (std::is_same_v<Given, Out>) {
        return pointer(reinterpret_cast<T>(outputs[outputs_used++]));
    } else if constexpr (std::is_same_v<Given, Room>) {
        const size_t room = given.needed ? given.needed : OUTPUT_BYTES / sizeof(MatterRect);
        return {room, {{given.needed ? given.needed - 1 : 0, MATTER_ERROR_SHORT_BUFFER, "short"}}};
    } else if constexpr (std::is_same_v<Given, Size>) {
        return {256, {{0, ARGUMENT, "no size"}, {7, ARGUMENT, "a small size"}, {~size_t(0), ARGUMENT, "a vast size"}}};
    } else if constexpr (std::is_same_v<Given, Choice>) {
        return {given.good, {{UNKNOWN[0], ARGUMENT, "unknown"}, {UNKNOWN[1], ARGUMENT, "unknown"}}};
    } else if constexpr (std::is_same_v<Given, Contents>) {
        Argument<T> made = pointer(given.good.data());
        made.bad.push_back({keep(matter::Bytes(given.good.size(), 0xff))->data(), given.refusal, "not UTF-8"});
        return made;
    } else if constexpr (std::is_same_v<Given, Either<T>>) {
        return {given.good, {{given.bad, given.refusal, "wrong"}}};
    } else if constexpr (std::is_null_pointer_v<Given>) {
        return {nullptr, {}};
    } else if constexpr (IS_HANDLE<T>) {
        return handle<T>(given);
    } else if constexpr (std::is_floating_point_v<T>) {
        return {given, {{T(NOT_FINITE[0]), ARGUMENT, "NaN"}, {T(NOT_FINITE[1]), ARGUMENT, "infinite"}}};
    } else if constexpr (std::is_same_v<T, const char *>) {
        return {given, {{nullptr, ARGUMENT, "NULL"}, {"caf\xe9", ARGUMENT, "not UTF-8"}}};
    } else if constexpr (std::is_pointer_v<T> && std::is_class_v<Given>) {
        return input(given.good, true);
    } else if constexpr (std::is_pointer_v<T>) {
        return input(given, false);
    } else {
        return {T(given), {}};
    }
}

inline void fail(const char *name, const std::string &fault) {
    std::cerr << name << ": " << fault << " (" << matter_last_error() << ")\n";
    ++faults;
}

// A refusal has the right status and a message, has made nothing, and has written at most a required length.
inline void judge(const char *name, size_t index, const char *fault, MatterStatus expected, MatterStatus status,
                  uint64_t objects) {
    static const std::vector<uint8_t> clean(sizeof outputs, UNTOUCHED);
    const std::string what = "argument " + std::to_string(index) + ", " + fault;
    if (status != expected) fail(name, what + ", gave status " + std::to_string(status));
    if (status != MATTER_ERROR_CONTENT && std::strncmp(matter_last_error(), name, std::strlen(name)) != 0) {
        fail(name, what + ", left no message of its own");
    }
    if (matter::library_info().live_objects != objects) fail(name, what + ", made an object");
    if (status == MATTER_ERROR_SHORT_BUFFER) std::memset(outputs[1], UNTOUCHED, sizeof(size_t));
    if (std::memcmp(outputs, clean.data(), sizeof outputs) != 0) fail(name, what + ", wrote to an output");
    ++refusals;
}

template <size_t INDEX, class... Parameters>
void spoil(const char *name, MatterStatus (*call)(Parameters...), std::tuple<Parameters...> values,
           const Argument<std::tuple_element_t<INDEX, std::tuple<Parameters...>>> &spoiled) {
    for (const auto &[value, refusal, fault] : spoiled.bad) {
        const uint64_t objects = matter::library_info().live_objects;
        std::memset(outputs, UNTOUCHED, sizeof outputs);
        std::get<INDEX>(values) = value;
        judge(name, INDEX, fault, refusal, std::apply(call, values), objects);
    }
}

template <class... Parameters, size_t... INDICES>
void probe(const char *name, MatterStatus (*call)(Parameters...), const std::tuple<Argument<Parameters>...> &arguments,
           std::index_sequence<INDICES...>) {
    const std::tuple<Parameters...> good{std::get<INDICES>(arguments).good...};
    (spoil<INDICES>(name, call, good, std::get<INDICES>(arguments)), ...);
    // So each refusal was for the spoiled argument alone.
    if (std::apply(call, good) != MATTER_OK) fail(name, "refused good arguments");
    std::cout << name << '\n';
}

template <class... Parameters, class... Given>
void probe(const char *name, MatterStatus (*call)(Parameters...), const Given &...given) {
    outputs_used = 0;
    const std::tuple<Argument<Parameters>...> arguments{argument<Parameters>(given)...};
    probe(name, call, arguments, std::index_sequence_for<Parameters...>());
}

} // namespace probing

#define PROBE(name, ...) probing::probe("matter_" #name, matter_##name, __VA_ARGS__)
