package dev.crib.base.text;

import java.util.Arrays;
import java.util.List;

/** Tells in one pass which of many short strings a text holds, ignoring the case of Latin letters. */
final class Needles {
    private static final int SLOTS = 1 << 12;

    private record Needle(String text, long bit) {}

    /** By their first two characters. */
    private final Needle[][] table = new Needle[SLOTS][0];

    /** At most 64 groups, of lower-case strings of two characters or more. */
    Needles(List<List<String>> groups) {
        for (int group = 0; group < groups.size(); group++) {
            for (String text : groups.get(group)) {
                int slot = slot(text.charAt(0), text.charAt(1));
                table[slot] = Arrays.copyOf(table[slot], table[slot].length + 1);
                table[slot][table[slot].length - 1] = new Needle(text, 1L << group);
            }
        }
    }

    /** A bit for each group of which the text holds a string. */
    long groupsIn(String text) {
        long found = 0;
        char[] letters = text.toCharArray();
        for (int at = 0; at + 1 < letters.length; at++) {
            for (Needle needle : table[slot(letters[at], letters[at + 1])]) {
                if ((found & needle.bit()) == 0 && holds(text, at, needle.text())) found |= needle.bit();
            }
        }
        return found;
    }

    private static boolean holds(String text, int at, String needle) {
        if (at + needle.length() > text.length()) return false;
        for (int i = needle.length() - 1; i >= 0; i--) {
            if (lower(text.charAt(at + i)) != needle.charAt(i)) return false;
        }
        return true;
    }

    private static int lower(char c) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }

    private static int slot(char first, char second) {
        return (lower(first) * 67 + lower(second)) & (SLOTS - 1);
    }
}
