//! `split` and `join`.

use std::fs;
use std::process::Child;

use libtest_mimic::Trial;
use serde_json::json;

use crate::harness::trials;
use crate::inputs::{PUZZLES, UNSAT, sandbox_with_instances};
use crate::support::exit::{BAD_INPUT, NO, SATISFIABLE, SUCCESS, UNKNOWN, VALID, YES};
use crate::support::{Run, Sandbox, TILESAT, repository, wait_until};

pub fn all() -> Vec<Trial> {
    trials![
        only_whole_outputs_count,
        one_refuted_job_is_not_a_no,
        a_folder_with_no_jobs_is_refused,
        a_missing_cube_is_noticed,
        a_folder_of_jobs_is_not_overwritten,
        there_must_be_a_job,
        one_model_is_a_yes needs ["cadical"],
        cadical_reads_the_icnf needs ["cadical"],
        any_solver_can_run_the_jobs needs ["minisat"],
        a_bad_proof_names_its_job needs ["cadical"],
        a_missing_proof_leaves_the_solvers_word needs ["cadical"],
        gnu_parallel_survives_a_killed_job needs ["cadical", "parallel", "rate"],
        the_documented_recipe_for_gnu_parallel_works needs ["cadical", "parallel"],
        the_documented_recipe_for_slurm_works needs ["cadical"],
    ]
}

/// Splits into the folder `jobs`. Returns the path of each job, without its extension.
fn split(sandbox: &Sandbox, instance: &str, count: usize) -> Vec<String> {
    let run = sandbox.run(&format!("split {instance} -o jobs --jobs {count}"));

    let mut jobs = Vec::new();
    for line in run.exits(SUCCESS).stdout.lines() {
        jobs.push(line.strip_suffix(".cnf").unwrap().to_owned());
    }
    assert_eq!(jobs.len(), count);
    jobs
}

/// Solves a job with a proof, and returns CaDiCaL's exit code.
fn run_cadical(sandbox: &Sandbox, job: &str) -> i32 {
    let run = sandbox.tool(&format!("cadical -q {job}.cnf {job}.drat"));
    sandbox.write(&format!("{job}.out"), run.stdout);
    run.code
}

fn only_whole_outputs_count() {
    let sandbox = sandbox_with_instances();
    split(&sandbox, "board-no.json", 6);
    sandbox.write("jobs/job-1.out", UNSAT);
    sandbox.write("jobs/job-2.out", "");
    sandbox.write("jobs/job-3.out", "s UNSATISF");
    sandbox.write("jobs/job-4.out", "s SATISFIABLE\nv 1 2");
    sandbox.write("jobs/job-5.out", "s SATISFIABLE\nv 0\n");

    let answer = sandbox.run("join jobs --json").exits(UNKNOWN).json();
    let unfinished = [2, 3, 4, 5, 6].map(|job| format!("job-{job}.cnf"));
    assert_eq!(answer["rerun"], json!(unfinished));
}

fn one_refuted_job_is_not_a_no() {
    let sandbox = sandbox_with_instances();
    split(&sandbox, "board-no.json", 6);
    sandbox.write("jobs/job-1.out", UNSAT);

    sandbox
        .run("decode jobs/job-1.cnf jobs/job-1.out")
        .exits(UNKNOWN);
}

fn a_folder_with_no_jobs_is_refused() {
    Sandbox::new()
        .run("join elsewhere")
        .exits(BAD_INPUT)
        .complains("cubes.icnf");
}

fn a_missing_cube_is_noticed() {
    let sandbox = sandbox_with_instances();
    for job in split(&sandbox, "board-yes.json", 4) {
        sandbox.write(&format!("{job}.out"), UNSAT);
    }
    sandbox.edit("jobs/cubes.icnf", |text| {
        let last_cube = text.rfind("\na ").unwrap();
        text[..last_cube].to_owned()
    });

    sandbox
        .run("join jobs")
        .exits(UNKNOWN)
        .prints("do not cover");
}

fn a_folder_of_jobs_is_not_overwritten() {
    let sandbox = sandbox_with_instances();
    sandbox.write("jobs/notes.txt", "mine");
    split(&sandbox, "board-no.json", 1);

    sandbox
        .run("split board-yes.json -o jobs")
        .exits(BAD_INPUT)
        .complains("already holds");
    assert_eq!(
        sandbox.files("jobs"),
        ["cubes.icnf", "job-1.cnf", "notes.txt"]
    );
}

fn there_must_be_a_job() {
    sandbox_with_instances()
        .run("split board-yes.json -o none --jobs 0")
        .exits(BAD_INPUT);
}

/// Solves jobs in turn, and returns the first that has a model.
fn first_satisfiable(sandbox: &Sandbox, jobs: Vec<String>) -> String {
    for job in jobs {
        if run_cadical(sandbox, &job) == SATISFIABLE {
            return job;
        }
    }
    panic!("no job has a model");
}

fn one_model_is_a_yes() {
    for puzzle in PUZZLES {
        let sandbox = sandbox_with_instances();
        let instance = format!("{puzzle}-yes.json");
        let job = first_satisfiable(&sandbox, split(&sandbox, &instance, 10));

        sandbox
            .run(&format!("decode {job}.cnf {job}.out"))
            .exits(YES);
        let joined = sandbox.run("join jobs --json").exits(YES);
        sandbox
            .run_with_input(&format!("verify {instance} -"), joined.stdout)
            .exits(VALID);
    }
}

fn cadical_reads_the_icnf() {
    for (instance, verdict) in [("board-yes.json", YES), ("hand-no.json", NO)] {
        let sandbox = sandbox_with_instances();
        split(&sandbox, instance, 5);
        let output = sandbox.tool("cadical jobs/cubes.icnf").stdout;
        sandbox.write("jobs/cubes.out", output);

        sandbox.run("join jobs").exits(verdict);
    }
}

fn any_solver_can_run_the_jobs() {
    let sandbox = sandbox_with_instances();
    for job in split(&sandbox, "hand-no.json", 3) {
        sandbox.tool(&format!("minisat {job}.cnf {job}.out"));
    }

    let answer = sandbox.run("join jobs --json").exits(NO).json();
    assert_eq!(answer["evidence"], "solver");
}

fn sandbox_with_two_refuted_jobs() -> Sandbox {
    let sandbox = sandbox_with_instances();
    for job in split(&sandbox, "board-no.json", 2) {
        run_cadical(&sandbox, &job);
    }
    sandbox
}

fn a_bad_proof_names_its_job() {
    let sandbox = sandbox_with_two_refuted_jobs();
    sandbox.write("jobs/job-2.drat", "");

    let answer = sandbox.run("join jobs --json").exits(UNKNOWN).json();
    assert_eq!(answer["rerun"], json!(["job-2.cnf"]));
    assert!(!sandbox.path("jobs/certificate").exists());
}

fn a_missing_proof_leaves_the_solvers_word() {
    let sandbox = sandbox_with_two_refuted_jobs();
    sandbox.remove("jobs/job-2.drat");

    let run = sandbox.run("join jobs --json");
    let answer = run.exits(NO).complains("no proof").json();
    assert_eq!(answer["evidence"], "solver");
    assert!(!sandbox.path("jobs/certificate").exists());
}

/// Runs one job. Job 2 gets only a part of its formula, through a pipe that stays open, so its
/// solver is sure to be running when it is killed. The solver's id goes to the file `pid`.
const STALLING_SCRIPT: &str = r#"
case "$1" in
*job-2)
    mkfifo pipe
    cadical -q pipe "$1.drat" > "$1.out" &
    exec 3> pipe
    head -c 9000 "$1.cnf" >&3
    echo $! > pid
    wait
    ;;
*)
    cadical -q "$1.cnf" "$1.drat" > "$1.out"
    ;;
esac"#;

fn start_parallel(sandbox: &Sandbox, command: &str, jobs: &[String]) -> Child {
    let mut parallel = sandbox.program("parallel");
    parallel.env("PARALLEL_HOME", sandbox.path(""));
    parallel.args(["--plain", "-j2", command, ":::"]).args(jobs);
    parallel.spawn().unwrap()
}

fn run_all_but_kill_job_2(sandbox: &Sandbox, jobs: &[String]) {
    sandbox.write("stalling", STALLING_SCRIPT);
    sandbox.write("pid", "");
    let parallel = start_parallel(sandbox, "sh stalling {}", jobs);

    wait_until(|| sandbox.read("pid").ends_with('\n'));
    sandbox.shell("kill -KILL $(cat pid)").exits(SUCCESS);
    Run::wait_for(parallel);
}

fn gnu_parallel_survives_a_killed_job() {
    for puzzle in PUZZLES {
        let sandbox = sandbox_with_instances();
        let instance = format!("{puzzle}-no.json");
        let jobs = split(&sandbox, &instance, 6);

        run_all_but_kill_job_2(&sandbox, &jobs);
        let answer = sandbox.run("join jobs --json").exits(UNKNOWN).json();
        assert_eq!(answer["rerun"], json!(["job-2.cnf"]));

        let solve = "cadical -q {}.cnf {}.drat > {}.out";
        Run::wait_for(start_parallel(&sandbox, solve, &jobs[1..2]));
        let answer = sandbox.run("join jobs --json").exits(NO).json();
        assert_eq!(answer["evidence"], "proof");

        sandbox
            .run(&format!("certify jobs/certificate --instance {instance}"))
            .exits(VALID);
        sandbox
            .tool("rate jobs/certificate/solution.cnf jobs/certificate/solution.drat")
            .prints("s VERIFIED");
    }
}

/// Stands in for Slurm. It runs the tasks of an array one after the other, and refuses an index
/// that Slurm's default `MaxArraySize` would.
const SBATCH: &str = r#"
sbatch() {
    last=${2#--array=0-}
    [ "$last" -le 1000 ] || exit 9
    for task in $(seq 0 "$last"); do
        SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=$((last + 1)) sh -c "$4"
    done
}"#;

/// The first block of code under a heading of the page about solvers, which must be a script.
fn documented_recipe(heading: &str) -> String {
    let page = fs::read_to_string(repository().join("docs/solvers.md")).unwrap();
    let (_, section) = page.split_once(heading).unwrap();
    let block = section.split("```").nth(1).unwrap();
    block.strip_prefix("sh").unwrap().to_owned()
}

fn assert_recipe_works(heading: &str) {
    let recipe = documented_recipe(heading);
    // The names of 100,000 jobs are more than one command line holds.
    assert!(!recipe.contains('*'), "{recipe}");

    // It takes five moves to win.
    let game = json!({"board": [[2, 2, 4, 8, 16, 32]], "target": 64, "max_moves": 4});
    let sandbox = Sandbox::new();
    sandbox.write("hard.json", game.to_string());
    let script = format!("tilesat() {{ '{TILESAT}' \"$@\"; }}{SBATCH}{recipe}");
    let mut shell = sandbox.program("sh");
    shell.env("PARALLEL_HOME", sandbox.path(""));
    shell.args(["-c", &script]);

    Run::of(&mut shell, b"").exits(NO).prints("all 256 jobs");
    sandbox
        .run("certify jobs --instance hard.json")
        .exits(VALID);
}

fn the_documented_recipe_for_gnu_parallel_works() {
    assert_recipe_works("### GNU parallel");
}

fn the_documented_recipe_for_slurm_works() {
    assert_recipe_works("### Slurm");
}
