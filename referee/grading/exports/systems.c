#include "grading/exports/systems.h"

/* The first that fits wins, so those with the plainest signs come first. The last fits all. */
static const GradebookSystem systems[] = {
    {moodle_grades_made, moodle_grades_column, moodle_grades_comments, .has_html_comments = true,
     .upload_hint = "In Moodle, choose Grades, Import, and map only this column. The file gives no "
                    "maximum, so check that the assignment's is the rubric's."},
    {sakai_made, sakai_column, .is_for_one_assignment = true,
     .upload_hint = "For Sakai, name it grades.csv and zip it; then choose the assignment's Upload "
                    "All, and tick only \"Grade file\". The file gives no maximum, so check that "
                    "the assignment's is the rubric's."},
    {canvas_made, canvas_column, .upload_hint = "In Canvas, choose Grades, Import."},
    {brightspace_made, brightspace_column,
     .upload_hint = "In Brightspace, choose Grades, Enter Grades, Import."},
    {blackboard_made, blackboard_column, blackboard_comments, .has_html_comments = true,
     .has_status_words = true,
     .upload_hint = "In Blackboard, choose Upload in the Gradebook, or Work Offline, Upload in the "
                    "Grade Center, and select only this column."},
    {moodle_worksheet_made, moodle_worksheet_column, moodle_worksheet_comments,
     moodle_worksheet_is_locked, .is_for_one_assignment = true, .has_html_comments = true,
     .upload_hint = "In Moodle, open the assignment's submissions, choose \"Upload grading "
                    "worksheet\", and tick \"Allow updating records that have been modified more "
                    "recently\"."},
    {NULL, own_list_column, own_list_comments, .takes_new_columns = true},
};

const GradebookSystem *gradebook_system_of(const Export *export)
{
    const GradebookSystem *system = systems;
    while (system->made && !system->made(export))
        system++;
    return system;
}
