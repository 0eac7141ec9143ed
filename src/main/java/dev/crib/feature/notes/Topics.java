package dev.crib.feature.notes;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;

import dev.crib.memory.search.Similarity;
import dev.crib.memory.search.Word;
import dev.crib.memory.store.Note;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Infers a note's topic: one in use that it names, else its closest neighbour's, else a broad one by its words. */
public final class Topics {
    private static final String FALLBACK = "general";
    private static final Map<String, Set<String>> BROAD = Map.of(
                    "testing", "test spec fixture mock coverage flaky pytest jest vitest junit assert 测试 測試 テスト",
                    "build",
                            "build compile bundle dependency package npm pnpm yarn maven gradle cargo pip webpack vite makefile 构建 建置 依赖 依賴 ビルド",
                    "deployment",
                            "deploy deployment release staging production docker kubernetes helm terraform ci pipeline rollback 部署 发布 發布 デプロイ",
                    "git", "git commit branch merge rebase squash pr 提交 分支 コミット",
                    "database",
                            "database db sql schema migration postgres postgresql mysql sqlite redis query table 数据库 資料庫",
                    "api", "api endpoint http rest graphql grpc request response webhook 接口",
                    "security",
                            "security auth authentication login permission secret credential token encrypt oauth 安全 权限 權限 認証",
                    "style", "style format indent tab lint naming convention comment prettier eslint 风格 風格 格式 命名",
                    "frontend", "ui css react vue component layout browser html 前端 界面",
                    "performance", "performance latency slow cache benchmark profile 性能 效能 缓存")
            .entrySet()
            .stream()
            .collect(toMap(Map.Entry::getKey, topic -> Word.terms(topic.getValue())));

    private Topics() {}

    public static String infer(String text, Collection<String> inUse, List<Note> neighbours) {
        Set<String> terms = Word.terms(text);
        return inUse.stream()
                .filter(topic -> !Word.terms(topic).isEmpty() && terms.containsAll(Word.terms(topic)))
                .max(comparingInt(String::length))
                .or(() -> neighbours.stream()
                        .filter(note -> !note.topic().isEmpty()
                                && Similarity.of(text).reaches(Similarity.RELATED, Similarity.of(note.gist())))
                        .map(Note::topic)
                        .findFirst())
                .or(() -> BROAD.keySet().stream()
                        .sorted()
                        .filter(topic -> votes(topic, terms) > 0)
                        .max(comparingLong(topic -> votes(topic, terms))))
                .orElse(FALLBACK);
    }

    private static long votes(String topic, Set<String> terms) {
        return BROAD.getOrDefault(topic, Set.of()).stream()
                .filter(terms::contains)
                .count();
    }
}
