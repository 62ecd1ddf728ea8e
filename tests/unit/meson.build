# Each entry of unit_tests is a program: its name, then its sources and what it links.
unit_tests = {
  'accuracy': {'sources': files('test_accuracy.c'), 'links': client},
  'assignment': {'sources': files('test_assignment.c'), 'links': assignment},
  'candidates': {'sources': files('test_candidates.c'), 'links': fixes},
  'decoder': {'sources': files('test_decoder.c'), 'links': text},
  'diagnosis': {'sources': files('test_diagnosis.c'), 'links': diagnosis},
  'distance': {'sources': files('test_distance.c', 'oracle.c'), 'links': puzzle},
  'case_split': {'sources': files('test_case_split.c'), 'links': assignment},
  'html': {'sources': files('test_html.c'), 'links': client},
  'grade': {'sources': files('test_grade.c'), 'links': assignment},
  'grade_histories': {'sources': files('test_grade_histories.c', 'grade_model.c'), 'links': fake_daemon},
  'gradebook': {'sources': files('test_gradebook.c'), 'links': client},
  'datetime': {'sources': files('test_datetime.c'), 'links': assignment},
  'lab': {'sources': files('test_lab.c', 'requests.c'), 'links': fake_daemon},
  'methods': {'sources': files('test_methods.c', 'requests.c'), 'links': fake_daemon},
  'plan': {'sources': files('test_plan.c'), 'links': assignment},
  'queue': {'sources': files('test_queue.c'), 'links': service},
  'recipe': {'sources': files('test_recipe.c'), 'links': languages},
  'referee': {'sources': files('test_referee.c', 'oracle.c'), 'links': puzzle},
  'session': {'sources': files('test_session.c'), 'links': fake_daemon},
  'batch_check': {'sources': files('test_batch_check.c'), 'links': puzzle},
  'solver': {'sources': files('test_solver.c', 'oracle.c'), 'links': puzzle},
  'submission': {'sources': files('test_submission.c'), 'links': [languages, submission]},
  'text': {'sources': files('test_text.c'), 'links': base},
  'value': {'sources': files('test_value.c', 'oracle.c'), 'links': assignment},
  'wire': {'sources': files('test_wire.c'), 'links': wire},
}
subdir('notation')

unit_main = static_library('unit-main', 'main.c', dependencies: check)
foreach name, parts : unit_tests
  program = executable(
    'test-' + name,
    parts['sources'],
    include_directories: include_directories('.'),
    link_with: unit_main,
    dependencies: [check, parts['links']],
  )
  test(name, program, suite: 'unit', env: test_environment, timeout: 600)
endforeach
