import type { ReactNode } from "react";
import logo from "./logo.svg";

export function Logo(): ReactNode {
  return <img className="logo" src={logo} alt="" />;
}
