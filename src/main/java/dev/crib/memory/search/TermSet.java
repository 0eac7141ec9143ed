package dev.crib.memory.search;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The distinct terms of a text, as sorted hashes: small enough to hold for every note, and quick to compare. */
public final class TermSet {
    private final int[] hashes;

    public TermSet(Collection<String> terms) {
        hashes = new HashSet<>(terms)
                .stream().mapToInt(String::hashCode).sorted().toArray();
    }

    /** The hashes must be sorted. */
    TermSet(int[] hashes) {
        this.hashes = hashes;
    }

    /** Reads what {@link #toString} wrote, passing over any damage. */
    public static TermSet parse(String text) {
        Stream<String> hashes = Stream.of(text.split(" "))
                .filter(hash -> hash.length() == 8 && hash.chars().allMatch(HexFormat::isHexDigit));
        return new TermSet(hashes.mapToInt(HexFormat::fromHexDigits).sorted().toArray());
    }

    @Override
    public String toString() {
        return hashes().mapToObj(HexFormat.of()::toHexDigits).collect(joining(" "));
    }

    public int size() {
        return hashes.length;
    }

    public IntStream hashes() {
        return Arrays.stream(hashes);
    }

    void forEach(IntConsumer action) {
        for (int hash : hashes) action.accept(hash);
    }

    TermSet sharedWith(TermSet other) {
        return new TermSet(hashes().filter(hash -> Arrays.binarySearch(other.hashes, hash) >= 0)
                .toArray());
    }

    /** Whether the two have at least so many terms in common. Most pairs do not, which shows within a few terms. */
    public boolean shares(TermSet other, int least) {
        int shared = 0;
        for (int own = 0, theirs = 0; shared < least; ) {
            if (shared + Math.min(hashes.length - own, other.hashes.length - theirs) < least) return false;
            int order = Integer.compare(hashes[own], other.hashes[theirs]);
            if (order == 0) shared++;
            if (order <= 0) own++;
            if (order >= 0) theirs++;
        }
        return true;
    }
}
