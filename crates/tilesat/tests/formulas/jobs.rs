//! `split` and `join`.

use std::fs;

use libtest_mimic::Trial;
use serde_json::json;

use crate::solvers::eventually;
use crate::support::{Run, Sandbox, TILESAT, repository};
use crate::{PUZZLES, sandbox, trials};

pub fn all() -> Vec<Vec<Trial>> {
    vec![
        trials![[]; only_whole_outputs_count, a_missing_cube_is_noticed, a_folder_of_jobs_is_not_overwritten],
        trials![["cadical"]; one_model_is_a_yes, cadical_reads_the_icnf, a_bad_proof_names_its_job],
        trials![["minisat"]; any_solver_can_run_the_jobs],
        trials![["cadical", "parallel", "rate"]; gnu_parallel_survives_a_killed_job],
        trials![["cadical", "parallel"]; the_documented_recipes_work],
    ]
}

/// Returns the path of each job, without its extension.
fn split(sandbox: &Sandbox, instance: &str, jobs: usize) -> Vec<String> {
    let listed = sandbox
        .run(&format!("split {instance} -o jobs --jobs {jobs}"))
        .exits(0)
        .stdout;
    let names: Vec<String> = listed
        .lines()
        .map(|line| line.strip_suffix(".cnf").unwrap().into())
        .collect();
    assert_eq!(names.len(), jobs);
    names
}

fn run_cadical(sandbox: &Sandbox, job: &str) -> i32 {
    let run = sandbox.tool(&format!("cadical -q {job}.cnf {job}.drat"));
    sandbox.write(&format!("{job}.out"), run.stdout);
    run.code
}

fn only_whole_outputs_count() {
    let sandbox = sandbox();
    let jobs = split(&sandbox, "board-no.json", 6);
    let outputs = [
        "s UNSATISFIABLE\n",
        "",
        "s UNSATISF",
        "s SATISFIABLE\nv 1 2",
        "s SATISFIABLE\nv 0\n",
    ];
    jobs.iter()
        .zip(outputs)
        .for_each(|(job, output)| _ = sandbox.write(&format!("{job}.out"), output));
    let answer = sandbox.run("join jobs --json").exits(3).json();
    assert_eq!(
        answer["rerun"],
        json!([
            "job-2.cnf",
            "job-3.cnf",
            "job-4.cnf",
            "job-5.cnf",
            "job-6.cnf"
        ])
    );
    sandbox.run("decode jobs/job-1.cnf jobs/job-1.out").exits(3);
    sandbox
        .run("join elsewhere")
        .exits(2)
        .complains("cubes.icnf");
}

fn a_missing_cube_is_noticed() {
    let sandbox = sandbox();
    for job in split(&sandbox, "board-yes.json", 4) {
        sandbox.write(&format!("{job}.out"), "s UNSATISFIABLE\n");
    }
    sandbox.edit("jobs/cubes.icnf", |text| {
        text[..text.rfind("\na ").unwrap()].into()
    });
    sandbox.run("join jobs").exits(3).prints("do not cover");
}

fn a_folder_of_jobs_is_not_overwritten() {
    let sandbox = sandbox();
    sandbox.write("jobs/notes.txt", "mine");
    split(&sandbox, "board-no.json", 1);
    sandbox
        .run("split board-yes.json -o jobs")
        .exits(2)
        .complains("already holds");
    sandbox
        .run("split board-yes.json -o none --jobs 0")
        .exits(2);
    assert_eq!(
        sandbox.files("jobs"),
        ["cubes.icnf", "job-1.cnf", "notes.txt"]
    );
}

fn one_model_is_a_yes() {
    for puzzle in PUZZLES {
        let sandbox = sandbox();
        let jobs = split(&sandbox, &format!("{puzzle}-yes.json"), 10);
        let job = jobs
            .iter()
            .find(|job| run_cadical(&sandbox, job) == 10)
            .unwrap();
        sandbox.run(&format!("decode {job}.cnf {job}.out")).exits(0);
        let answer = sandbox.run("join jobs --json").exits(0);
        sandbox
            .run_with_input(&format!("verify {puzzle}-yes.json -"), answer.stdout)
            .exits(0);
    }
}

fn cadical_reads_the_icnf() {
    for (instance, code) in [("board-yes.json", 0), ("hand-no.json", 1)] {
        let sandbox = sandbox();
        split(&sandbox, instance, 5);
        sandbox
            .write(
                "jobs/cubes.out",
                sandbox.tool("cadical jobs/cubes.icnf").stdout,
            )
            .run("join jobs")
            .exits(code);
    }
}

fn any_solver_can_run_the_jobs() {
    let sandbox = sandbox();
    split(&sandbox, "hand-no.json", 3)
        .iter()
        .for_each(|job| _ = sandbox.tool(&format!("minisat {job}.cnf {job}.out")));
    assert_eq!(
        sandbox.run("join jobs --json").exits(1).json()["evidence"],
        "solver"
    );
}

fn a_bad_proof_names_its_job() {
    let sandbox = sandbox();
    let jobs = split(&sandbox, "board-no.json", 2);
    jobs.iter().for_each(|job| _ = run_cadical(&sandbox, job));
    sandbox.write("jobs/job-2.drat", "");
    assert_eq!(
        sandbox.run("join jobs --json").exits(3).json()["rerun"],
        json!(["job-2.cnf"])
    );
    fs::remove_file(sandbox.path("jobs/job-2.drat")).unwrap();
    assert_eq!(
        sandbox
            .run("join jobs --json")
            .exits(1)
            .complains("no proof")
            .json()["evidence"],
        "solver"
    );
    assert!(!sandbox.path("jobs/certificate").exists());
}

/// Job 2 is fed half of its formula through a pipe that stays open, so its cadical is sure to be running when killed.
const STALLING: &str = r#"
case "$1" in
*job-2) mkfifo pipe; cadical -q pipe "$1.drat" > "$1.out" & exec 3> pipe; head -c 9000 "$1.cnf" >&3; echo $! > pid; wait ;;
*) cadical -q "$1.cnf" "$1.drat" > "$1.out" ;;
esac"#;

fn gnu_parallel_survives_a_killed_job() {
    for puzzle in PUZZLES {
        let sandbox = sandbox();
        let jobs = split(&sandbox, &format!("{puzzle}-no.json"), 6);
        let parallel = |command: &str, jobs: &[String]| {
            let mut parallel = sandbox.program("parallel");
            parallel
                .env("PARALLEL_HOME", sandbox.path(""))
                .args(["--plain", "-j2", command, ":::"]);
            parallel.args(jobs).spawn().unwrap()
        };
        sandbox.write("stalling", STALLING).write("pid", "");
        let running = parallel("sh stalling {}", &jobs);
        assert!(eventually(|| sandbox.read("pid").ends_with('\n')));
        sandbox
            .tool(&format!("sh -c 'kill -KILL {}'", sandbox.read("pid")))
            .exits(0);
        Run::wait_for(running);
        assert_eq!(
            sandbox.run("join jobs --json").exits(3).json()["rerun"],
            json!(["job-2.cnf"])
        );
        Run::wait_for(parallel("cadical -q {}.cnf {}.drat > {}.out", &jobs[1..2]));
        assert_eq!(
            sandbox.run("join jobs --json").exits(1).json()["evidence"],
            "proof"
        );
        sandbox
            .run(&format!(
                "certify jobs/certificate --instance {puzzle}-no.json"
            ))
            .exits(0);
        sandbox
            .tool("rate jobs/certificate/solution.cnf jobs/certificate/solution.drat")
            .prints("s VERIFIED");
    }
}

/// Runs the tasks of an array one after the other, and refuses an index that Slurm's default `MaxArraySize` would.
const SBATCH: &str = r#"
sbatch() {
    last=${2#--array=0-}
    [ "$last" -le 1000 ] || exit 9
    for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=$((last + 1)) sh -c "$4"; done
}"#;

fn the_documented_recipes_work() {
    let page = fs::read_to_string(repository().join("docs/solvers.md")).unwrap();
    for heading in ["### GNU parallel", "### Slurm"] {
        let recipe = page
            .split_once(heading)
            .unwrap()
            .1
            .split("```")
            .nth(1)
            .unwrap()
            .strip_prefix("sh")
            .unwrap();
        // The names of 100,000 jobs are more than one command line holds.
        assert!(!recipe.contains('*'), "{recipe}");
        let sandbox = sandbox();
        sandbox.write("hard.json", sandbox.read("board-no.json"));
        let script = format!("tilesat() {{ '{TILESAT}' \"$@\"; }}{SBATCH}{recipe}");
        let mut shell = sandbox.program("sh");
        Run::of(
            shell
                .env("PARALLEL_HOME", sandbox.path(""))
                .args(["-c", &script]),
            b"",
        )
        .exits(1)
        .prints("all 256 jobs");
        sandbox.run("certify jobs --instance hard.json").exits(0);
    }
}
