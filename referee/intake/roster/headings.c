#include "intake/roster/headings.h"

#include <stdlib.h>
#include <string.h>

#include "intake/roster/spelling.h"
#include "submission/file_name.h"

/* As name_fold spells them. */
static const char *const headings[COLUMN_KINDS] = {
    [COLUMN_ROLE] = "role",
    [COLUMN_TEAM] = "team teamname groupname teamid teamnumber teamno",
    [COLUMN_GROUP] = "group groups groupid groupcode groupnumber groupno gruppe groupe grupo "
                     "gruppo groep equipe equipo",
    [COLUMN_NAME] = "student name fullname studentname sortablename vollstandigername nomcomplet "
                    "nombrecompleto nomecompleto naam volledigenaam",
    [COLUMN_DISPLAY_NAME] = "displayname",
    [COLUMN_FIRST_NAME] = "firstname first givenname forename vorname prenom nombre nome voornaam",
    [COLUMN_LAST_NAME] = "lastname last surname familyname nachname nom nomdefamille apellido "
                         "apellidos cognome sobrenome apelido achternaam",
    [COLUMN_NUMBER] = "sisuserid sisid studentid sid idnumber studentnumber studentno orgdefinedid "
                      "matrikelnummer idnummer numerodidentification numerodeid iddeestudiante "
                      "numerodeidentificacao matricola matricula studentnummer",
    [COLUMN_ID] = "id userid canvasid canvasuserid",
    [COLUMN_IDENTIFIER] = "identifier rosteridentifier",
    [COLUMN_LOGIN] = "sisloginid loginid login username netid displayid githubusername github "
                     "anmeldename benutzername nombredeusuario nomdutilisateur nomedeusuario "
                     "gebruikersnaam",
    [COLUMN_EMAIL] = "email emailaddress emailadresse adressedecourriel direcciondecorreo",
};

Column column_headed(const char *heading)
{
    /* Read with the wrong delimiter, "Student,ID" would be "studentid". */
    if (strpbrk(heading, ",;|"))
        return COLUMN_OTHER;
    char *folded = name_fold(heading);
    Column found = COLUMN_OTHER;
    for (Column column = 0; column < COLUMN_KINDS && found == COLUMN_OTHER; column++)
        if (headings[column] && word_is_among(folded, headings[column]))
            found = column;
    free(folded);
    return found;
}

void header_tell_ids_apart(Header *header, const Sheet *sheet)
{
    bool is_canvas = false;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        uint64_t heading = name_key(sheet_cell(sheet, header->row, i));
        is_canvas |= heading == name_key("canvas_user_id");
        if (is_canvas && header->columns[i] == COLUMN_ID && heading == name_key("user_id"))
            header->columns[i] = COLUMN_NUMBER;
    }
}

size_t header_place(const Header *header, Column column)
{
    size_t place = 0;
    while (place < MAX_COLUMNS && header->columns[place] != column)
        place++;
    return place;
}

bool header_has(const Header *header, Column column)
{
    return header_place(header, column) < MAX_COLUMNS;
}

const char *header_cell(const Header *header, const Strings *cells, Column column)
{
    for (size_t i = 0; i < cells->count; i++)
        if (header->columns[i] == column && *cells->items[i])
            return cells->items[i];
    return "";
}

Column header_id_column(const Header *header, const Sheet *sheet)
{
    for (Column column = COLUMN_NUMBER; column <= COLUMN_EMAIL; column++)
        for (size_t row = header->row + 1; row < sheet->rows.count; row++)
            if (*header_cell(header, &sheet->rows.items[row].cells, column))
                return column;
    return COLUMN_OTHER;
}
