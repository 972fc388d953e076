import type { JSX } from "preact";
import type { Table } from "../../reading/tables.js";

/** The most columns of each width that table.css knows. */
const WIDTHS = [1, 4, 9, 11];

/** It never scrolls sideways. Short of room, each row folds into a block whose cells name their columns. */
export function TableView({ table }: { readonly table: Table }): JSX.Element {
  const { caption, corner, columns, rows } = table;
  return (
    <div class="table" data-up-to={WIDTHS.find((most) => columns.length <= most) ?? "any"}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {[corner, ...columns].map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, cells }) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map(({ text, range, isTop }, i) => (
                <td data-column={columns[i]}>
                  {isTop ? <strong>{text}</strong> : <span>{text}</span>}{" "}
                  {range && <small>{range}</small>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
