import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What Gate has ordered, from lines with tabs between the words: `resume` and `done KEY`, or `rerun` and `run KEY PATTERN`. */
final class Orders {
  private final Path folder;
  private final Set<String> done = new HashSet<>();
  private final Map<String, String> patterns = new HashMap<>();
  private boolean resumes;
  private boolean reruns;

  Orders(Path folder) throws IOException {
    this.folder = folder;
    for (String line : Files.readAllLines(folder.resolve("orders"))) {
      String[] words = line.split("\t", -1);
      if (words[0].equals("resume")) resumes = true;
      if (words[0].equals("rerun")) reruns = true;
      if (words[0].equals("done")) done.add(words[1]);
      if (words[0].equals("run")) patterns.put(words[1], words[2]);
    }
  }

  /** Gives the goals of one module that are to run. */
  List<Goal> applyTo(List<Goal> plan) {
    if (!resumes && !reruns) return plan;
    for (Goal goal : plan) goal.set("skipAfterFailureCount", "0");
    return resumes ? plan.stream().filter(goal -> !done.contains(goal.key())).collect(toList()) : rerun(plan);
  }

  /** The wanted tests, and what builds them. A module that they depend on is built, but not verified. */
  private List<Goal> rerun(List<Goal> plan) {
    List<Goal> wanted = plan.stream().filter(goal -> goal.runsTests() && patternFor(goal) != null).collect(toList());
    int end = wanted.isEmpty() ? 0 : plan.indexOf(wanted.get(wanted.size() - 1)) + 1;
    boolean startsServices = plan.subList(0, end).stream().anyMatch(goal -> goal.isIn("pre-integration-test", "integration-test"));
    boolean isNeededLater = !plan.isEmpty() && isUpstream(plan.get(0));
    List<Goal> kept = new ArrayList<>();
    for (Goal goal : plan) {
      boolean isNeeded = plan.indexOf(goal) < end
          || (startsServices && goal.isIn("post-integration-test"))
          || (isNeededLater && !goal.isIn("test", "pre-integration-test", "integration-test", "post-integration-test", "verify"));
      if (wanted.contains(goal) || (isNeeded && onlyBuilds(goal))) kept.add(goal);
    }
    wanted.forEach(this::redirect);
    return kept;
  }

  private boolean isUpstream(Goal goal) {
    return goal.session.getProjectDependencyGraph().getDownstreamProjects(goal.project, true).stream()
        .anyMatch(module -> patterns.keySet().stream().anyMatch(key -> key.equals("*") || Goal.isOf(module, key)));
  }

  private static boolean onlyBuilds(Goal goal) {
    return goal.kind() == Goal.Kind.OTHER
        && !goal.isIn(null, "pre-clean", "clean", "post-clean", "install", "deploy", "pre-site", "site", "post-site", "site-deploy");
  }

  /** Empty for all of its tests, and null for none. */
  private String patternFor(Goal goal) {
    return patterns.getOrDefault(goal.key(), patterns.get("*"));
  }

  private void redirect(Goal goal) {
    Path reports = folder.resolve("reports").resolve(goal.key().replaceAll("[^\\w.-]", "_"));
    String pattern = patternFor(goal);
    // A pattern replaces the user's own, so a whole class must not where they chose some of its methods.
    boolean widens = goal.get("test").contains("#") && !Arrays.stream(pattern.split(",")).allMatch(part -> part.contains("#"));
    if (!pattern.isEmpty() && !widens) goal.set("test", pattern);
    goal.set("reportsDirectory", reports.toString());
    goal.set("summaryFile", reports.resolve("failsafe-summary.xml").toString());
    goal.set("failIfNoTests", "false");
    goal.set("failIfNoSpecifiedTests", "false");
    goal.set("testFailureIgnore", "true");
  }
}
