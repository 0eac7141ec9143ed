package dev.crib.memory.search;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.stream.IntStream;

/** The distinct terms of a text, as sorted hashes: small enough to hold for every note, and quick to compare. */
public final class TermSet {
    private final int[] hashes;

    public TermSet(Collection<String> terms) {
        hashes = new HashSet<>(terms)
                .stream().mapToInt(String::hashCode).sorted().toArray();
    }

    public int size() {
        return hashes.length;
    }

    public IntStream hashes() {
        return Arrays.stream(hashes);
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
